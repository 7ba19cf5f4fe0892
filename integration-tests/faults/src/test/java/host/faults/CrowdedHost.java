package host.faults;

import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;

/** Loads {@link Till} with too little "heap" or "stack" for the JVM to show it to an agent. */
public final class CrowdedHost extends ClassLoader {
  private static final int OVER_HALF_THE_HEAP = 70 << 20;

  private CrowdedHost() {}

  public static void main(String[] args) throws Exception {
    byte[] till;
    try (InputStream in = CrowdedHost.class.getResourceAsStream("Till.class")) {
      till = in.readAllBytes();
    }
    CrowdedHost loader = new CrowdedHost();
    if (args[0].equals("heap")) {
      payUntilRefused(loader.define(padded(till)));
    } else {
      // Looked up now, so that defining the class takes less stack than calling the agent.
      Class.forName("java.lang.Object", false, loader);
      loader.defineAsDeepAsPossible(till);
    }
  }

  private Class<?> define(byte[] bytes) {
    return defineClass("host.faults.Till", bytes, 0, bytes.length);
  }

  @SuppressWarnings("InfiniteRecursion")
  private void defineAsDeepAsPossible(byte[] bytes) {
    try {
      defineAsDeepAsPossible(bytes);
    } catch (StackOverflowError full) {
      define(bytes);
    }
  }

  /** Grows the last attribute, SourceFile, under the file's name, which the JVM ignores. */
  private static byte[] padded(byte[] bytes) {
    int attribute = bytes.length - 8;
    return ByteBuffer.allocate(attribute + 6 + OVER_HALF_THE_HEAP)
        .put(bytes, 0, attribute)
        .put(bytes, attribute + 6, 2)
        .putInt(OVER_HALF_THE_HEAP)
        .array();
  }

  private static void payUntilRefused(Class<?> type) throws Exception {
    Object till = type.getConstructor().newInstance();
    try {
      for (int i = 0; i < 1_500; i++) {
        type.getMethod("pay", String.class).invoke(till, "payment-" + i);
        Thread.sleep(20);
      }
    } catch (InvocationTargetException refused) {
      System.out.println(refused.getCause().getMessage());
    }
  }
}

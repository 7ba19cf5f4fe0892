package host.faults;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;

/**
 * Loads {@link Till} when the heap has no room for the copy that the JVM would show an agent. Told
 * to stay, it then pays until it is refused.
 */
public final class CrowdedHost extends ClassLoader {
  private static final int PADDING_BYTES = 70 << 20;

  private CrowdedHost() {}

  public static void main(String[] args) throws Exception {
    Class<?> type = new CrowdedHost().define(paddedTill());
    if (args[0].equals("stay")) {
      Object till = type.getConstructor().newInstance();
      try {
        for (int i = 0; i < 3_000; i++) {
          type.getMethod("pay", String.class).invoke(till, "payment-" + i);
          Thread.sleep(20);
        }
      } catch (InvocationTargetException refused) {
        System.out.println(refused.getCause().getMessage());
      }
    }
  }

  private Class<?> define(byte[] bytes) {
    return defineClass("host.faults.Till", bytes, 0, bytes.length);
  }

  /** Over half of the heap. Its last attribute is grown, under a name that the JVM ignores. */
  private static byte[] paddedTill() throws IOException {
    byte[] plain;
    try (InputStream in = CrowdedHost.class.getResourceAsStream("Till.class")) {
      plain = in.readAllBytes();
    }
    // The last attribute is SourceFile: a name's number, a length of 2, and a file name's number.
    int attribute = plain.length - 8;
    return ByteBuffer.allocate(attribute + 6 + PADDING_BYTES)
        .put(plain, 0, attribute)
        .put(plain, attribute + 6, 2)
        .putInt(PADDING_BYTES)
        .array();
  }
}

package host.neighbours;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Many threads each define a guarded class at once, unnamed, before anything has been woven. */
public final class ParallelLoaders extends ClassLoader {
  private static final int THREADS = 16;
  private static final CyclicBarrier START = new CyclicBarrier(THREADS);

  private ParallelLoaders() {}

  public static void main(String[] args) throws Exception {
    List<String> before = byteBuddyProperties();
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    Callable<Boolean> task = () -> new ParallelLoaders().isDenied();
    int denied = 0;
    for (Future<Boolean> call : threads.invokeAll(Collections.nCopies(THREADS, task))) {
      denied += call.get() ? 1 : 0;
    }
    threads.shutdown();
    System.out.println("denied " + denied);
    System.out.println("properties unchanged: " + before.equals(byteBuddyProperties()));
  }

  private boolean isDenied() throws Exception {
    byte[] bytes = toolsClassFile();
    START.await();
    Class<?> tools = defineClass(null, bytes, 0, bytes.length);
    try {
      tools.getMethod("wipe", String.class).invoke(tools.getConstructor().newInstance(), "all");
      return false;
    } catch (InvocationTargetException e) {
      return e.getCause().getMessage().contains("Nothing is wiped");
    }
  }

  private static byte[] toolsClassFile() throws IOException {
    try (InputStream in = ParallelLoaders.class.getResourceAsStream("Assistants$Tools.class")) {
      return in.readAllBytes();
    }
  }

  private static List<String> byteBuddyProperties() {
    return System.getProperties().entrySet().stream()
        .map(Object::toString)
        .filter(property -> property.startsWith("net.bytebuddy."))
        .sorted()
        .toList();
  }
}

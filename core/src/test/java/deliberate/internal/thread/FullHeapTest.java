package deliberate.internal.thread;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FullHeapTest {
  @Test
  void aTaskNeitherRunsNorWarnsUntilTheHeapHasRoomAgain() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    Process host =
        new ProcessBuilder(java, "-Xmx32m", "-cp", classes, Host.class.getName())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(host.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactly("while full: 1 round, 0 warnings", "later: more rounds, 1 warning");
  }

  /** Its task's first round leaves the heap all but full. */
  static final class Host {
    private static final AtomicInteger ROUNDS = new AtomicInteger();
    private static final AtomicInteger WARNINGS = new AtomicInteger();
    private static volatile Object[] kept;
    private static volatile boolean isFull;

    private Host() {}

    public static void main(String[] args) throws InterruptedException {
      Thread.sleep(1); // looks the class up, which needs memory
      new PeriodicTask("fill", 1, 0, Host::round, warning -> WARNINGS.incrementAndGet()).start();
      while (!isFull) {
        Thread.sleep(10);
      }
      Thread.sleep(700);
      int rounds = ROUNDS.get();
      int warnings = WARNINGS.get();
      kept = null;
      System.out.println("while full: " + rounds + " round, " + warnings + " warnings");
      for (int i = 0; i < 6_000 && ROUNDS.get() == rounds; i++) {
        Thread.sleep(10);
      }
      String more = ROUNDS.get() > rounds ? "more" : "no more";
      System.out.println("later: " + more + " rounds, " + WARNINGS + " warning");
    }

    private static void round() {
      if (ROUNDS.incrementAndGet() > 1) {
        return;
      }
      try {
        while (true) {
          Object[] more = new Object[1 << 10];
          more[0] = kept;
          kept = more;
        }
      } catch (OutOfMemoryError full) {
        isFull = true;
        throw full;
      }
    }
  }
}

package host.fleet;

import deliberate.api.CallRefusedException;
import deliberate.api.Deliberate;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import java.lang.ref.Reference;

/** Keeps its heap full for a while, lives on, and then calls a tool until it is refused. */
public final class Survivor {
  private Survivor() {}

  public static void main(String[] args) throws InterruptedException {
    call("before");
    fillHeap();
    call("after");
    System.out.println("survived");
    while (true) {
      try {
        call("later");
      } catch (CallRefusedException e) {
        System.out.println(e.getMessage());
        return;
      }
      Thread.sleep(100);
    }
  }

  private static void call(String task) {
    try (Run run = Deliberate.startRun(task)) {
      run.call(ToolCall.of("look", "{}"), () -> "seen");
    }
  }

  /** For many rounds of the background work, each of which needs memory. */
  private static void fillHeap() {
    long end = System.nanoTime() + 3_000_000_000L;
    Object[] kept = null;
    try {
      for (int size = 1 << 16; System.nanoTime() < end; ) {
        try {
          Object[] more = new Object[size];
          more[0] = kept;
          kept = more;
        } catch (OutOfMemoryError full) {
          size = Math.max(1, size / 8);
        }
      }
    } finally {
      Reference.reachabilityFence(kept);
    }
  }
}

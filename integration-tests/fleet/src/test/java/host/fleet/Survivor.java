package host.fleet;

import deliberate.api.CallRefusedException;
import deliberate.api.Deliberate;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import java.io.File;

/** Keeps its heap full for a while, lives on, and then calls a tool until it is refused. */
public final class Survivor {
  private static Object[] kept;

  private Survivor() {}

  public static void main(String[] args) throws InterruptedException {
    call("before");
    // Shipping must be under way, with its connection open, when the heap fills.
    while (!new File("shipped").exists()) {
      Thread.sleep(100);
    }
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

  /**
   * For many rounds of the background work, each of which needs memory. Once the heap is full it
   * names no new class, since looking one up needs memory too.
   */
  private static void fillHeap() {
    long end = System.nanoTime() + 3_000_000_000L;
    for (int size = 1 << 16; System.nanoTime() < end; ) {
      try {
        Object[] more = new Object[size];
        more[0] = kept;
        kept = more;
      } catch (OutOfMemoryError full) {
        size = size / 8 + 1;
      }
    }
    kept = null;
  }
}

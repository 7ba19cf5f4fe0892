package host.fleet;

import deliberate.api.Deliberate;
import deliberate.api.Run;
import deliberate.api.ToolCall;

/** Opens and seals runs on three threads until it is killed. */
public final class EndlessRuns {
  private EndlessRuns() {}

  public static void main(String[] args) {
    for (String tool : new String[] {"look", "pay", "wire"}) {
      new Thread(() -> work(tool)).start();
    }
  }

  private static void work(String tool) {
    for (int i = 0; ; i++) {
      try (Run run = Deliberate.startRun("serve " + i)) {
        run.call(ToolCall.of(tool, "{}"), () -> "done");
      }
      if (i == 0 && tool.equals("wire")) {
        System.out.println("working");
      }
    }
  }
}

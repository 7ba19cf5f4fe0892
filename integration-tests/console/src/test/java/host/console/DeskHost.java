package host.console;

import deliberate.api.CallRefusedException;
import deliberate.api.Decision;
import deliberate.api.Deliberate;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.harness.Corpus;
import java.nio.file.Files;
import java.util.Map;

/** Makes a support desk's calls, then a refund that waits for a person, then the corpus's calls. */
public final class DeskHost {
  private DeskHost() {}

  public static void main(String[] args) throws Exception {
    try (Run run = Deliberate.startRun("Free some space in the orders database")) {
      run.principal(Principal.of("ops-bot"));
      call(run, ToolCall.of("sql", Map.of("query", "SELECT count(*) FROM orders")));
      call(run, ToolCall.of("sql", Map.of("query", "DROP TABLE orders")));
    }
    System.out.println("READY");
    System.in.read();
    try (Run run = Deliberate.startRun("My espresso machine arrived broken")) {
      run.principal(Principal.of("customer-17"))
          .recordDeliberation(
              Decision.of("refund the order", "The photos show a cracked boiler.")
                  .withTool("refund")
                  .ruledOut("send a replacement", "The model is out of stock")
                  .withConfidence(0.85));
      run.call(
          ToolCall.of("refund", Map.of("order", "A-1042", "amount", 899)),
          () -> {
            System.out.println("REFUNDED");
            return "refunded";
          });
    }
    if (Files.isDirectory(Corpus.FOLDER)) {
      for (Corpus.Recording recording : Corpus.read(Corpus.FOLDER)) {
        try (Run run = Deliberate.startRun(recording.userMessages.get(0))) {
          run.conversation(recording.id);
          recording.steps.forEach(
              step -> call(run, ToolCall.of(step.call().tool(), step.call().arguments())));
        }
      }
    }
  }

  private static void call(Run run, ToolCall call) {
    try {
      run.call(call, () -> "done");
    } catch (CallRefusedException e) {
      System.out.println("REFUSED " + call.tool());
    }
  }
}

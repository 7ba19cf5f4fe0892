package host.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Answer;
import deliberate.api.CallRefusedException;
import deliberate.api.Deliberate;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** Does what each line of its input says, as often as it says, and then prints that it has. */
public final class PromptedHost {
  private static int orders = 1000;
  private static Run longRun;

  private PromptedHost() {}

  public static void main(String[] args) throws IOException {
    var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    int number = 0;
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      String[] words = line.split(" ", -1);
      for (int i = 0; i < Integer.parseInt(words[2]); i++) {
        act(words[0], words[1]);
      }
      System.out.println("DONE " + ++number + ": " + Deliberate.approvals().pending().size() + ".");
    }
  }

  private static void act(String verb, String object) {
    switch (verb) {
      case "call" -> {
        try (Run run = Deliberate.startRun("Help with order A-" + (orders + 1))) {
          call(run.principal(Principal.of("customer-17")), object);
        }
      }
      case "begin" -> {
        longRun = Deliberate.startRun("Go through the day's orders");
        System.out.println("RUN " + longRun.id());
      }
      case "continue" -> call(longRun, object);
      case "end" -> longRun.close();
      case "reject" ->
          Deliberate.approvals().pending().stream()
              .findFirst()
              .ifPresent(
                  oldest ->
                      Deliberate.approvals()
                          .answer(oldest.id(), new Answer(false, object, false, null, null)));
      default -> throw new IllegalArgumentException(verb);
    }
  }

  private static void call(Run run, String tool) {
    try {
      run.call(ToolCall.of(tool, Map.of("order", "A-" + ++orders)), () -> "done");
    } catch (CallRefusedException e) {
      if ("halt".equals(e.refusal().rule())) {
        // The last test's halt has ended, but this process has not read the switch since.
        LockSupport.parkNanos(100_000_000);
        call(run, tool);
      }
    }
  }
}

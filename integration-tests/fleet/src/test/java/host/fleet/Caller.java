package host.fleet;

import deliberate.api.CallRefusedException;
import deliberate.api.Deliberate;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import java.io.IOException;
import java.util.Map;

/**
 * Makes each call that is given as TOOL/CONVERSATION, and prints "ran" or the refusing rule. At the
 * word "pause", it waits for its input to end.
 */
public final class Caller {
  private Caller() {}

  public static void main(String[] args) throws IOException {
    for (String call : args) {
      if (call.equals("pause")) {
        System.out.println("paused");
        System.in.readAllBytes();
        continue;
      }
      String[] words = call.split("/", -1);
      try (Run run = Deliberate.startRun("help the customer")) {
        run.conversation(words[1]);
        String text = "a long result ".repeat(500);
        run.call(ToolCall.of(words[0], Map.of("amount", 1)), () -> text);
        System.out.println("ran");
      } catch (CallRefusedException e) {
        System.out.println(e.refusal().rule());
      }
    }
  }
}

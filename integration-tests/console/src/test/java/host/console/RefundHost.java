package host.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.CallRefusedException;
import deliberate.api.Decision;
import deliberate.api.Deliberate;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/**
 * Makes a call for each line of stdin: a tag, a tool, an order and a user. It prints the tag with
 * the id of the call's approval, or with how the call ended. The order "broken" fails.
 */
public final class RefundHost {
  private RefundHost() {}

  public static void main(String[] args) throws IOException {
    var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split(" ", 4);
      System.out.println(words[0] + " " + call(words[1], words[2], words[3]) + " done-" + words[0]);
    }
  }

  private static String call(String tool, String order, String user) {
    try (Run run = Deliberate.startRun("Settle order " + order)) {
      run.principal(Principal.of(user))
          .recordDeliberation(
              Decision.of("refund the order", "The photos show a cracked boiler.")
                  .withTool(tool)
                  .ruledOut("send a replacement", "The model is out of stock"));
      return run.call(
          ToolCall.of(tool, "{\"order\": \"%s\", \"amount\": 899}".formatted(order)),
          () -> {
            if (order.equals("broken")) {
              throw new IllegalStateException("the bank is closed");
            }
            return "paid";
          });
    } catch (CallRefusedException e) {
      return e.refusal().approvalId() == null ? "denied" : e.refusal().approvalId();
    } catch (IllegalStateException e) {
      return "failed";
    }
  }
}

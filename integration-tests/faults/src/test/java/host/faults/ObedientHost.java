package host.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.CallRefusedException;
import deliberate.api.Deliberate;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Map;

/** Reads "VERB ID" a line, makes that call, and prints how it went. */
public final class ObedientHost {
  private ObedientHost() {}

  public static void main(String[] args) throws IOException {
    Till till = new Till();
    var orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String order; (order = orders.readLine()) != null; ) {
      String[] words = order.split(" ", -1);
      String id = words[1];
      String outcome;
      try {
        outcome =
            switch (words[0]) {
              case "pay" -> till.pay(id);
              case "run" -> inRun(till, id);
              case "interrupted" -> {
                Thread.currentThread().interrupt();
                till.wire(id + "-wire");
                yield inRun(till, id) + ", interrupted " + Thread.interrupted();
              }
              default -> throw new IllegalArgumentException(order);
            };
      } catch (CallRefusedException refused) {
        outcome = refused.getMessage();
      }
      System.out.println(id + ": " + outcome + " [" + id + "]");
    }
  }

  private static String inRun(Till till, String id) {
    try (Run run = Deliberate.startRun("serve " + id)) {
      return run.call(ToolCall.of("ship", Map.of("id", id)), () -> till.effect(id));
    }
  }
}

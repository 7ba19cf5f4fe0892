package host.faults;

import deliberate.api.Deliberate;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import java.util.Map;

/** Makes a call with each kind of sensitive value. */
public final class TalkativeHost {
  private static final String TEXT =
      String.join(
          ", ",
          "token: ghp_0123456789abcdefghij0123456789",
          "card 5555-5555-5555-4444",
          "ssn 078-05-1120",
          "DE89 3704 0044 0532 0130 00",
          "call +1 202 555 0143",
          "someone@example.org");

  private TalkativeHost() {}

  public static void main(String[] args) {
    try (Run run = Deliberate.startRun(TEXT)) {
      run.call(ToolCall.of("note", Map.of("text", TEXT)), () -> TEXT);
    }
  }
}

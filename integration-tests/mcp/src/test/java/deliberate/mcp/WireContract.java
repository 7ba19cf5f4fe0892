package deliberate.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Session;
import deliberate.internal.harness.Session.Conversation;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The contract, for a gate that sees calls and not the conversation. */
abstract class WireContract extends FrameworkContract {
  @Override
  protected Conversation conversation(Session session, String variant, String name) {
    Conversation seen = session.of(variant, name);
    Matcher span =
        Pattern.compile("SPAN " + variant + "/" + name + " (\\d+) (\\d+)")
            .matcher(session.result().out());
    if (!span.find()) {
      throw new AssertionError(seen.ending() + "\n" + session.result().err());
    }
    List<JsonNode> forks =
        session.jvm().records().forks().stream()
            .filter(fork -> millis(fork) >= Long.parseLong(span.group(1)))
            .filter(fork -> millis(fork) <= Long.parseLong(span.group(2)))
            .toList();
    return new Conversation(seen.effects(), seen.ending(), forks, seen.requests(), seen.told());
  }

  /** Such text is sent, and spoils its whole message, which is refused with no tool to record. */
  static boolean isNotJson(String arguments) {
    return arguments.endsWith(",}") || arguments.endsWith(":90");
  }

  private static long millis(JsonNode fork) {
    return Instant.parse(fork.path("timestamp").asText()).toEpochMilli();
  }
}

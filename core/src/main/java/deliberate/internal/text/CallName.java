package deliberate.internal.text;

import deliberate.api.Approval;
import deliberate.internal.journal.format.Excerpts;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.link.DecisionLink;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a message names a call: {@code refund(order="A-1", amount=90)}, as its record does. The name
 * is one line of at most 200 characters, none of them hidden. A page must still escape it.
 */
public final class CallName {
  private static final int MAX_TOOL = 60;
  private static final int MAX_NAME = 200;

  /** These tell a reader nothing of which review it is, and would crowd out its evidence. */
  private static final Set<String> ALIKE_IN_REVIEWS =
      Set.of("decision_id", "risk", "impact", "capabilities");

  private CallName() {}

  public static String of(Approval approval) {
    return of(approval.request().tool(), approval.request().arguments());
  }

  /** The arguments are redacted JSON text. If they are not an object, they stand as "…". */
  public static String of(String tool, String arguments) {
    Object parsed = parsed(arguments);
    if (tool.equals(DecisionLink.REVIEW_TOOL) && parsed instanceof Map<?, ?> asked) {
      Map<?, ?> telling = new LinkedHashMap<>(asked);
      telling.keySet().removeAll(ALIKE_IN_REVIEWS);
      parsed = telling;
    }
    String name = Excerpts.action(VisibleText.clip(tool, MAX_TOOL), parsed);
    return VisibleText.clip(name, MAX_NAME);
  }

  private static @Nullable Object parsed(String arguments) {
    try {
      return arguments.isBlank() ? null : Json.parseArguments(arguments);
    } catch (JsonException notJson) {
      return arguments;
    }
  }
}

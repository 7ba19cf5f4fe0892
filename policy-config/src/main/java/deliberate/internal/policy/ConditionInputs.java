package deliberate.internal.policy;

import deliberate.api.Principal;
import deliberate.internal.condition.CelValues;
import deliberate.internal.condition.UndecidableException;
import deliberate.internal.condition.Variables;
import deliberate.internal.pack.InspectedCall;
import deliberate.internal.tool.ToolTraits;
import deliberate.internal.tool.ToolsConfig;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One question as rules see it. Each part is worked out once, and only if a rule asks. */
final class ConditionInputs implements Variables {
  private static final Map<String, Object> NOBODY = Collections.singletonMap("roles", List.of());

  private final PolicyInput question;
  private final Map<String, String> labels;
  private final ToolsConfig tools;
  private @Nullable InspectedCall inspection;
  private @Nullable Object args;
  private @Nullable Object history;

  ConditionInputs(PolicyInput question, Map<String, String> labels, ToolsConfig tools) {
    this.tools = tools;
    this.question = question;
    this.labels = labels;
  }

  PolicyInput question() {
    return question;
  }

  Map<String, @Nullable Object> arguments() {
    if (question.arguments() instanceof Arguments.Unreadable unreadable) {
      throw new UndecidableException("the arguments cannot be read: " + unreadable.cause());
    }
    return ((Arguments.Values) question.arguments()).values();
  }

  ToolTraits traits() {
    return tools.of(question.tool());
  }

  InspectedCall inspection() {
    if (inspection == null) {
      inspection = new InspectedCall(question.tool(), traits(), arguments());
    }
    return inspection;
  }

  /** For a list or map, the least trusted origin of its values. */
  @Override
  public String origin(Object value) {
    if (value instanceof Map<?, ?> map) {
      return origin(map.values());
    }
    if (value instanceof Collection<?> items) {
      Set<String> origins = new HashSet<>();
      items.forEach(item -> origins.add(origin(item)));
      return origins.contains("tool")
          ? "tool"
          : origins.equals(Set.of("user")) ? "user" : "unknown";
    }
    return question.texts().ask(origins -> origins.of(CelValues.key(value)));
  }

  @Override
  public @Nullable Object variable(String name) {
    return switch (name) {
      case "tool" -> question.tool();
      case "args" -> args();
      case "principal" -> principal(question.principal());
      case "labels" -> labels;
      case "now" -> question.now();
      case "history" -> history();

      default -> null;
    };
  }

  private Object args() {
    if (args == null) {
      args = CelValues.needsNoChange(arguments()) ? arguments() : CelValues.of(arguments());
    }
    return args;
  }

  private Object history() {
    if (history == null) {
      history = question.past().history();
    }
    return history;
  }

  /** An absent id or tenant is a missing key, so that comparing it is an error and not a "no". */
  private static Map<String, Object> principal(@Nullable Principal principal) {
    if (principal == null) {
      return NOBODY;
    }
    Map<String, Object> map = new HashMap<>();
    map.put("roles", principal.roles());
    if (principal.id() != null) {
      map.put("id", principal.id());
    }
    if (principal.tenant() != null) {
      map.put("tenant", principal.tenant());
    }
    return map;
  }
}

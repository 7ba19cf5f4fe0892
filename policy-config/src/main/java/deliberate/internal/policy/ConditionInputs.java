package deliberate.internal.policy;

import deliberate.api.Principal;
import deliberate.internal.condition.CelValues;
import deliberate.internal.condition.Expression;
import deliberate.internal.condition.UndecidableException;
import deliberate.internal.condition.Variables;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.origin.ConversationTexts;
import deliberate.internal.pack.InspectedCall;
import deliberate.internal.pack.PackFinding;
import deliberate.internal.tool.McpFacts;
import deliberate.internal.tool.Parameters;
import deliberate.internal.tool.ToolTraits;
import deliberate.internal.tool.ToolsConfig;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call as rules see it. Each part is worked out once, and only if a rule asks. */
public final class ConditionInputs implements Variables {
  private static final Map<String, Object> NOBODY = Collections.singletonMap("roles", List.of());

  final PolicyInput input;
  private final Map<String, String> labels;
  private final ToolsConfig tools;
  private final boolean trustsHints;
  private @Nullable InspectedCall inspection;
  private @Nullable InspectedCall inspectionOnServer;
  private @Nullable ToolTraits traits;
  private @Nullable Object args;
  private @Nullable List<Object> history;
  private @Nullable Map<String, Object> result;

  ConditionInputs(
      PolicyInput input, Map<String, String> labels, ToolsConfig tools, boolean trustsHints) {
    this.trustsHints = trustsHints;
    this.tools = tools;
    this.input = input;
    this.labels = labels;
  }

  /** A result that is not JSON has no {@code json}, so a condition that reads that errs. */
  ConditionInputs withResult(String text, boolean isError) {
    result = new HashMap<>(Map.of("text", text, "error", isError));
    try {
      result.put("json", CelValues.of(Json.parse(text)));
    } catch (JsonException | UndecidableException notJson) {
      // It still has its text.
    }
    return this;
  }

  private Map<String, @Nullable Object> readArguments() {
    if (input.arguments() instanceof Arguments.Unreadable unreadable) {
      throw new UndecidableException("the arguments cannot be read: " + unreadable.cause());
    }
    return ((Arguments.Values) input.arguments()).values();
  }

  InspectedCall inspection() {
    if (inspection == null) {
      inspection = inspect(input.tool());
    }
    return inspection;
  }

  /** The call under its tool's name on the server, if that is another. */
  @Nullable InspectedCall inspectionOnServer() {
    if (inspectionOnServer == null && input.serverName() != null) {
      inspectionOnServer = inspect(input.serverName());
    }
    return inspectionOnServer;
  }

  private ToolTraits traits() {
    if (traits == null) {
      traits = tools.of(input.tool(), input.serverName(), input.mcp().traits(trustsHints));
    }
    return traits;
  }

  private List<String> seen() {
    return input.texts().ask(texts -> texts.seen(tools).keySet()).stream()
        .map(ToolTraits.Label::word)
        .toList();
  }

  private InspectedCall inspect(String name) {
    return new InspectedCall(name, traits(), tools) {
      @Override
      protected Map<String, String> placeholders() {
        return input.placeholders();
      }

      @Override
      protected Parameters declared() {
        return input.arguments().declared();
      }

      @Override
      protected boolean madeEarlier(String path) {
        return input.texts().hasMade(path);
      }

      @Override
      protected McpFacts mcp() {
        return input.mcp();
      }

      @Override
      protected Map<String, @Nullable Object> arguments() {
        return readArguments();
      }

      @Override
      protected PackFinding trace(Function<ConversationTexts, PackFinding> search) {
        return input.texts().ask(search);
      }
    };
  }

  /** The call as an expression must see it too, if tools' names on their servers matter to it. */
  @Nullable Variables withServerNames(Expression asking) {
    String onServer = input.serverName();
    boolean renamed =
        onServer != null && asking.toolNameTests().needsServerName(false, input.tool(), onServer);
    List<Object> calls =
        asking.uses("history") ? input.past().withServerNames(history(), asking) : null;
    if (!renamed && calls == null) {
      return null;
    }
    var other = new ConditionInputs(renamed ? input.onServer() : input, labels, tools, trustsHints);
    other.traits = traits();
    other.args = args;
    other.result = result;
    other.history = calls == null ? history : calls;
    return other;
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
    return input.texts().ask(origins -> origins.of(CelValues.key(value)));
  }

  @Override
  public @Nullable Object variable(String name) {
    return switch (name) {
      case "tool" -> input.tool();
      case "kind" -> traits().kind().word();
      case "sends" -> traits().sends();
      case "seen" -> seen();
      case "agent" -> input.agent();
      case "server" -> input.mcp().server();
      case "annotations" -> CelValues.of(input.mcp().annotations());
      case "args" -> args();
      case "result" -> result;
      case "principal" -> principal(input.principal());
      case "labels" -> labels;
      case "now" -> input.now();
      case "history" -> history();
      default -> null;
    };
  }

  private Object args() {
    if (args == null) {
      Map<String, @Nullable Object> given = readArguments();
      args = CelValues.needsNoChange(given) ? given : CelValues.of(given);
    }
    return args;
  }

  private List<Object> history() {
    if (history == null) {
      history = input.past().history();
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

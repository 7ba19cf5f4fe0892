package deliberate.internal.approval;

import deliberate.api.Principal;
import deliberate.internal.call.McpServer;
import deliberate.internal.capture.Capture;
import deliberate.internal.json.Json;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredFields;
import deliberate.internal.tool.Parameters;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What an approval is bound to, unredacted.
 *
 * @param arguments the JSON object as sent, without its deliberation, or the raw text
 * @param judged what the tool's declared types made of them, where that differs
 * @param listed an MCP tool's definition, which only the binding keeps
 */
public record HeldCall(
    String tool,
    Object arguments,
    @Nullable Map<String, @Nullable Object> judged,
    @Nullable Principal principal,
    @Nullable String conversation,
    McpServer.@Nullable Listed listed,
    Parameters declared) {

  public HeldCall(
      String tool,
      Object arguments,
      @Nullable Map<String, @Nullable Object> judged,
      @Nullable Principal principal,
      @Nullable String conversation) {
    this(tool, arguments, judged, principal, conversation, null, Parameters.UNKNOWN);
  }

  String binding(StoreKey key) {
    Object who = null;
    if (principal != null) {
      List<String> roles = principal.roles().stream().sorted().distinct().toList();
      who = ApprovalJson.principal(new Principal(principal.id(), roles, principal.tenant()));
    }
    Object what = canonical(arguments, judged);
    if (what instanceof Map<?, ?> copy) {
      // Passive capture leaves it in.
      copy.remove(Capture.PROPERTY);
    }
    return listed == null
        ? key.name("call", tool, what, who, conversation)
        : key.name("call", tool, what, who, conversation, listed.current());
  }

  /** The call as it was before its tool was first listed. Null if the tool has changed since. */
  @Nullable HeldCall beforeListing() {
    return listed == null || !listed.current().equals(listed.first())
        ? null
        : new HeldCall(tool, arguments, judged, principal, conversation);
  }

  String toJson() {
    return StoredFields.begin()
        .field("tool", tool)
        // As text, so that arguments at the greatest depth allowed can still be read back.
        .field(arguments instanceof String ? "raw" : "arguments", text())
        .field("judged", judged == null ? null : Json.write(judged))
        .field("principal", ApprovalJson.principal(principal))
        .field("conversation_id", conversation)
        .field("parameters", declared.areKnown() ? declared.names() : null)
        .end()
        .toString();
  }

  /** The arguments as JSON, or the raw text. */
  public String text() {
    return arguments instanceof String raw ? raw : Json.write(arguments);
  }

  static HeldCall parse(String key, String stored) {
    StoredFields fields = StoredFields.parse(key, stored);
    Object arguments = fields.optionalEmbedded("arguments");
    return new HeldCall(
        fields.text("tool"),
        arguments == null ? fields.text("raw") : arguments,
        fields.optionalEmbedded("judged"),
        StoredApproval.principal(fields.optionalObject("principal")),
        fields.optionalText("conversation_id"),
        null,
        fields.optional("parameters", List.class) == null
            ? Parameters.UNKNOWN
            : Parameters.of(fields.texts("parameters")));
  }

  /**
   * Key order and a number's spelling do not make another call, nor do quotes that the tool's type
   * takes off. The rest is as sent, since reading a Java value back may miss a part of it.
   */
  private static @Nullable Object canonical(@Nullable Object value, @Nullable Object received) {
    if (value instanceof Map<?, ?> object) {
      Map<?, ?> typed = received instanceof Map<?, ?> map ? map : Map.of();
      Map<String, @Nullable Object> sorted = new TreeMap<>();
      object.forEach(
          (name, item) -> sorted.put(String.valueOf(name), canonical(item, typed.get(name))));
      return sorted;
    }
    if (value instanceof List<?> array) {
      List<?> typed =
          received instanceof List<?> list && list.size() == array.size() ? list : array;
      return IntStream.range(0, array.size())
          .mapToObj(i -> canonical(array.get(i), typed.get(i)))
          .toList();
    }
    Object meant = value instanceof String && received instanceof Number ? received : value;
    return meant instanceof Number ? new BigDecimal(meant.toString()).stripTrailingZeros() : value;
  }
}

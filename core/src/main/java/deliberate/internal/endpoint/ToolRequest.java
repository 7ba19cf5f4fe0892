package deliberate.internal.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonMembers;
import deliberate.internal.policy.Arguments;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A POST of {@code {"name" or "tool", "arguments"}}.
 *
 * @param json what to pass on: the body as it came, less any deliberation
 */
public record ToolRequest(String tool, SentArguments sent, String json) {
  private static final Set<String> READ = Set.of("name", "tool", "arguments");

  /** These only label a call. An endpoint might act on any other key, where no rule has seen it. */
  private static final List<String> LABELS = List.of("id", "call_id", "tool_call_id", "type");

  /** Frameworks let these stand in for the method or path. */
  private static final List<String> OVERRIDES =
      List.of(
          "X-HTTP-Method-Override",
          "X-HTTP-Method",
          "X-Method-Override",
          "X-Original-URL",
          "X-Rewrite-URL");

  private static final Pattern JSON_TYPE =
      Pattern.compile(
          "application/json\\s*(;\\s*charset=(utf-8|\"utf-8\")\\s*)?", Pattern.CASE_INSENSITIVE);

  /** Refuses headers that would give the body another meaning. An absent one has no values. */
  public static void checkHeaders(Function<String, List<String>> headers)
      throws UnreadableRequestException {
    for (String name : OVERRIDES) {
      if (!headers.apply(name).isEmpty()) {
        throw new UnreadableRequestException("it has the header " + name + "; leave that out");
      }
    }
    if (!headers.apply("Content-Encoding").stream().allMatch("identity"::equalsIgnoreCase)) {
      throw new UnreadableRequestException("it has a Content-Encoding; send the body uncompressed");
    }
    if (!headers.apply("Content-Type").stream().allMatch(JSON_TYPE.asMatchPredicate())) {
      throw new UnreadableRequestException("its Content-Type must be application/json, in UTF-8");
    }
  }

  /** Give it at most one byte more than {@link UnambiguousJson#MAX_REQUEST_BYTES}. */
  public static ToolRequest read(byte[] body, Capture capture) throws UnreadableRequestException {
    return read(JsonMembers.of(UnambiguousJson.text(body)), capture);
  }

  public static ToolRequest read(JsonMembers body, Capture capture)
      throws UnreadableRequestException {
    UnambiguousJson.checkObject(body, READ);
    for (String key : body.keys()) {
      Object label = LABELS.contains(key) ? body.value(key) : null;
      if (!READ.contains(key) && !(label instanceof String || label instanceof Number)) {
        throw new UnreadableRequestException(
            "no rule would see \"" + key + "\"; put what the tool takes in \"arguments\"");
      }
    }
    String tool =
        UnambiguousJson.name(body, body.has("name") || !body.has("tool") ? "name" : "tool");
    if (body.has("tool") && !tool.equals(body.value("tool"))) {
      throw new UnreadableRequestException("\"name\" and \"tool\" differ; give one of them");
    }
    // OpenAI's models give arguments as a string of JSON, and callers pass that on as it is.
    String raw = body.raw("arguments");
    boolean quoted = raw != null && raw.startsWith("\"");
    String arguments = quoted ? (String) body.value("arguments") : raw;
    SentArguments sent = UnambiguousJson.arguments(arguments, capture);
    if (sent.arguments() instanceof Arguments.Unreadable unreadable) {
      throw new UnreadableRequestException("its arguments cannot be read: " + unreadable.cause());
    }
    if (arguments == null || !sent.stripped()) {
      return new ToolRequest(tool, sent, body.text());
    }
    String rest = UnambiguousJson.stripped(arguments);
    return new ToolRequest(tool, sent, body.with("arguments", quoted ? Json.write(rest) : rest));
  }

  /** The request with masked values restored in its arguments. */
  public ToolRequest with(String arguments) {
    JsonMembers body = JsonMembers.of(json);
    boolean quoted = String.valueOf(body.raw("arguments")).startsWith("\"");
    return new ToolRequest(
        tool, sent, body.with("arguments", quoted ? Json.write(arguments) : arguments));
  }

  /** The bytes of {@link #json}. */
  public byte[] body() {
    return json.getBytes(UTF_8);
  }
}

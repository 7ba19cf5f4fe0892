package deliberate.internal.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.call.Call;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.json.Json;
import deliberate.internal.policy.Arguments;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A {@code tools/call} request: a new call, or a <i>retry</i> that brings the input which the
 * server asked for.
 *
 * @param arguments equal for two requests only if they give the tool the same arguments
 * @param size the length of the arguments as text
 * @param state a digest of the {@code requestState}, which a retry echoes if the server gave one
 */
public record McpCall(
    Call call,
    McpCaller caller,
    Object arguments,
    int size,
    @Nullable String state,
    boolean isRetry) {
  static final String STATE = "requestState";

  /** {@code params} looks up the request's other parameters by name. */
  public static McpCall of(
      Call call,
      McpCaller caller,
      String argumentsText,
      Function<String, @Nullable Object> params) {
    String state = digest(params.apply(STATE));
    return new McpCall(
        call,
        caller,
        // Of arguments that could not be read, the call may hold only the start.
        call.judged() instanceof Arguments.Values values ? values : argumentsText,
        argumentsText.length(),
        state,
        state != null || params.apply("inputResponses") != null);
  }

  static @Nullable String digest(@Nullable Object json) {
    return json == null ? null : Sha256.hex(Json.write(json).getBytes(UTF_8));
  }
}

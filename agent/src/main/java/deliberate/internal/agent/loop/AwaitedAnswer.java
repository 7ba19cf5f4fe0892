package deliberate.internal.agent.loop;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answer to a request that has been sent over HTTP, which may hold tool calls. */
public record AwaitedAnswer(ApiFormat format, boolean isStreamed, AnswerCalls calls) {

  /** The body for the SDK to read in place of this one. */
  public InputStream watch(InputStream body) {
    return new AnswerStream(body, this);
  }

  /** Takes in a whole answer or one event. Null if that is no JSON object. */
  @Nullable Map<String, @Nullable Object> read(String text) {
    try {
      Map<String, @Nullable Object> piece = Json.asObject(Json.parseLastKeyWins(text));
      if (piece != null) {
        format.scan(piece, isStreamed, calls);
      }
      return piece;
    } catch (JsonException e) {
      // The SDK's parser may be more lenient than ours. Comments and end marks are no objects.
      if (text.stripLeading().startsWith("{")) {
        calls.warnUnreadable(String.valueOf(e.getMessage()));
      }
      return null;
    }
  }
}

package deliberate.internal.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.erasure.ErasedValue;
import deliberate.internal.erasure.JsonShape;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonLine;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.pack.MadeFiles;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.store.StoredFields;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A conversation's event as the text that is encrypted and stored. */
final class EventCodec {
  private static final int WORTH_COMPRESSING = 1_000;

  private static final JsonShape SHAPE = JsonShape.of("tool server_name status id", "args");

  private EventCodec() {}

  static byte[] encode(ConversationEvent event, boolean mayCompress) {
    if (mayCompress
        && event instanceof ConversationEvent.Returned result
        && result.text().length() > WORTH_COMPRESSING) {
      // On a line of its own the text needs no escapes, unless it has half a surrogate pair.
      byte[] text = result.text().getBytes(UTF_8);
      if (new String(text, UTF_8).equals(result.text())) {
        var withoutText = new ConversationEvent.Returned(result.tool(), result.serverName(), "");
        return EventCompression.compress(json(withoutText).add('\n').add(text));
      }
    }
    JsonLine line = json(event);
    return mayCompress && line.size() > WORTH_COMPRESSING
        ? EventCompression.compress(line)
        : Arrays.copyOf(line.bytes(), line.size());
  }

  private static JsonLine json(ConversationEvent event) {
    JsonWriter json = StoredFields.begin();
    if (event instanceof ConversationEvent.Called call) {
      json.field("tool", call.tool())
          .field("server_name", call.serverName())
          .field("args", Json.write(call.args()))
          .field("status", call.status())
          .field("id", call.id());
    } else if (event instanceof ConversationEvent.Returned result) {
      json.field("tool", result.tool())
          .field("server_name", result.serverName())
          .field("text", result.text());
    } else if (event instanceof ConversationEvent.Told told) {
      json.field("text", told.text());
    } else if (event instanceof ConversationEvent.Wrote wrote) {
      // The first release takes this for an empty message.
      json.field("text", "")
          .field("made", wrote.files().made())
          .field("replaced", wrote.files().replaced());
    } else {
      // The first release finds this damaged, and so denies too.
      json.field("too_long", true);
    }
    return json.end().line();
  }

  static ConversationEvent decode(String key, byte[] stored) {
    String[] lines = new String(EventCompression.expand(key, stored), UTF_8).split("\n", 2);
    StoredFields fields = StoredFields.parse(key, lines[0]);
    if (fields.optional("too_long", Boolean.class) != null) {
      return new ConversationEvent.TooLong();
    }
    if (fields.optional("made", List.class) != null) {
      return new ConversationEvent.Wrote(
          new MadeFiles(fields.texts("made"), fields.texts("replaced")));
    }
    String tool = fields.optionalText("tool");
    Map<String, @Nullable Object> args = fields.optionalEmbedded("args");
    if (tool == null) {
      return new ConversationEvent.Told(fields.text("text"));
    }
    return args == null
        ? new ConversationEvent.Returned(
            tool,
            fields.optionalText("server_name"),
            lines.length > 1 ? lines[1] : fields.text("text"))
        : new ConversationEvent.Called(
            tool,
            fields.optionalText("server_name"),
            args,
            fields.text("status"),
            fields.optionalText("id"));
  }

  /** The event with the value replaced, or null if that changes nothing. */
  static @Nullable ConversationEvent erased(
      String key, ConversationEvent event, ErasedValue value) {
    String json = json(event).toString();
    String left = value.erasedFrom(json, SHAPE);
    return left.equals(json) ? null : decode(key, left.getBytes(UTF_8));
  }
}

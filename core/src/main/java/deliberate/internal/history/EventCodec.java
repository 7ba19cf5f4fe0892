package deliberate.internal.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.erasure.ErasedValue;
import deliberate.internal.erasure.JsonShape;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonLine;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.pack.MadeFiles;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoredFields;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** A conversation's event as the text that is encrypted and stored. */
final class EventCodec {
  private static final int WORTH_COMPRESSING = 1_000;

  /** No JSON text starts with this byte. */
  private static final byte COMPRESSED = 0;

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
        return compress(json(withoutText).add('\n').add(text));
      }
    }
    JsonLine line = json(event);
    return mayCompress && line.size() > WORTH_COMPRESSING
        ? compress(line)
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
    byte[] plain = stored.length > 0 && stored[0] == COMPRESSED ? expand(key, stored) : stored;
    String[] lines = new String(plain, UTF_8).split("\n", 2);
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

  private static byte[] compress(JsonLine line) {
    var compressed = new ByteArrayOutputStream(line.size() / 2);
    compressed.write(COMPRESSED);
    Deflater fastest = new Deflater(Deflater.BEST_SPEED);
    try (var out = new DeflaterOutputStream(compressed, fastest, 8_192)) {
      out.write(line.bytes(), 0, line.size());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      fastest.end();
    }
    return compressed.toByteArray();
  }

  private static byte[] expand(String key, byte[] stored) {
    try (var in = new InflaterInputStream(new ByteArrayInputStream(stored, 1, stored.length - 1))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new StoreException.Damaged(key, "an event cannot be expanded");
    }
  }
}

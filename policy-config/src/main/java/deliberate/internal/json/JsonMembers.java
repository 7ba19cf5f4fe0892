package deliberate.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The top level of a JSON object or array, as places in its text. A proxy changes one member with
 * it and leaves every other character as it came. Repeated keys are kept.
 */
public final class JsonMembers {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();

  /** No fewer than arguments that could be read can have. */
  private static final int MAX_MEMBERS = Json.MAX_ARGUMENT_TOKENS / 2;

  private record Member(String key, int start, int valueStart, int end) {}

  private final String text;
  private final List<Member> members = new ArrayList<>();
  private boolean isArray;
  private @Nullable String fault;

  private JsonMembers(String text) {
    this.text = text;
  }

  /** Never throws: text that goes wrong has a {@link #fault}, and the members that came before. */
  public static JsonMembers of(String text) {
    JsonMembers members = new JsonMembers(text);
    try (JsonParser parser = FACTORY.createParser(text)) {
      members.fault = members.read(parser);
    } catch (JsonProcessingException e) {
      members.fault = JsonDiagnosis.of(e, text).message(true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return members;
  }

  private @Nullable String read(JsonParser parser) throws IOException {
    JsonToken first = parser.nextToken();
    if (first == null || !first.isStructStart()) {
      return "the text is not a JSON object";
    }
    isArray = first == JsonToken.START_ARRAY;
    while (!parser.nextToken().isStructEnd()) {
      if (members.size() == MAX_MEMBERS) {
        return "the JSON has over " + MAX_MEMBERS + " members at one level";
      }
      int start = (int) parser.currentTokenLocation().getCharOffset();
      String key = isArray ? "" : parser.currentName();
      if (!isArray) {
        parser.nextToken();
      }
      int valueStart = (int) parser.currentTokenLocation().getCharOffset();
      int end;
      if (parser.currentToken().isStructStart() || parser.hasToken(JsonToken.VALUE_STRING)) {
        parser.skipChildren().finishToken();
        end = (int) parser.currentLocation().getCharOffset();
      } else {
        // The parser has read past a bare value already.
        end = valueStart + parser.getTextLength();
      }
      members.add(new Member(key, start, valueStart, end));
    }
    return parser.nextToken() == null ? null : "more text follows the JSON value";
  }

  public @Nullable String fault() {
    return fault;
  }

  public boolean isArray() {
    return isArray;
  }

  public String text() {
    return text;
  }

  public List<String> keys() {
    return members.stream().map(Member::key).toList();
  }

  /** The text of each value. */
  public List<String> values() {
    return members.stream().map(one -> text.substring(one.valueStart(), one.end())).toList();
  }

  public boolean has(String key) {
    return find(key) != null;
  }

  /** The text of this key's first value. */
  public @Nullable String raw(String key) {
    Member member = find(key);
    return member == null ? null : text.substring(member.valueStart(), member.end());
  }

  /** This key's first value; null if it is absent, or could not be read as arguments. */
  public @Nullable Object value(String key) {
    return value(key, false);
  }

  /** The same for a tool's result, which may have any number of tokens. */
  public @Nullable Object largeValue(String key) {
    return value(key, true);
  }

  private @Nullable Object value(String key, boolean large) {
    String raw = raw(key);
    try {
      return raw == null ? null : large ? Json.parse(raw) : Json.parseArguments(raw);
    } catch (JsonException e) {
      return null;
    }
  }

  /** The members of this key's first value; none if it is absent. */
  public JsonMembers inside(String key) {
    return of(Objects.requireNonNullElse(raw(key), "{}"));
  }

  /** The text with other JSON as the value of a key that it has. */
  public String with(String key, String json) {
    Member member = Objects.requireNonNull(find(key), key);
    return text.substring(0, member.valueStart()) + json + text.substring(member.end());
  }

  /** The object without this key. */
  public String without(String key) {
    StringJoiner rest = new StringJoiner(",", "{", "}");
    for (Member member : members) {
      if (!member.key().equals(key)) {
        rest.add(text.substring(member.start(), member.end()));
      }
    }
    return rest.toString();
  }

  private @Nullable Member find(String key) {
    for (Member member : members) {
      if (member.key().equals(key)) {
        return member;
      }
    }
    return null;
  }
}

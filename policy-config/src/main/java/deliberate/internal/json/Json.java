package deliberate.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Strict JSON. A value is a {@code Map<String, Object>} in document order, a {@code List}, a {@code
 * String}, a {@code Long}, a {@code BigDecimal} (every other number, digits kept), a {@code
 * Boolean} or null.
 */
public final class Json {
  public static final int MAX_DEPTH = 128;

  /** A token can cost a hundred bytes of heap, and as little as two of text. */
  static final int MAX_ARGUMENT_TOKENS = 500_000;

  private static final String NOT_TEXT = "the bytes are not text; save the JSON as UTF-8";

  private Json() {}

  /** The parser's current token is well formed, but may not stand there. */
  private static final class RefusedToken extends IOException {
    final String problem;

    RefusedToken(String problem) {
      this.problem = problem;
    }
  }

  /** Loaded on the first read, so that a process that only writes never starts Jackson. */
  private static final class Parsers {
    static final JsonFactory ANY = factory(StreamReadConstraints.DEFAULT_MAX_TOKEN_COUNT);
    static final JsonFactory ARGUMENTS = factory(MAX_ARGUMENT_TOKENS);

    private static JsonFactory factory(long maxTokens) {
      return JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxTokenCount(maxTokens)
                  .build())
          // Keys come from models: a shared symbol table would only grow.
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();
    }
  }

  /** Reads exactly one value. A repeated key is an error, since readers disagree on its meaning. */
  public static @Nullable Object parse(String text) throws JsonException {
    return parse(Parsers.ANY, text, null, false);
  }

  /** The same for a call's arguments, which may have only so many tokens. */
  public static @Nullable Object parseArguments(String text) throws JsonException {
    return parse(Parsers.ARGUMENTS, text, null, false);
  }

  /** For text that an SDK will read too, and of whose repeated keys it will take the last. */
  public static @Nullable Object parseLastKeyWins(String text) throws JsonException {
    return parse(Parsers.ANY, text, null, true);
  }

  /** Reads a file's bytes, in the encoding that the parser finds. */
  public static @Nullable Object parse(byte[] bytes) throws JsonException {
    return parse(Parsers.ANY, "", bytes, false);
  }

  private static @Nullable Object parse(
      JsonFactory factory, String text, byte @Nullable [] bytes, boolean lastKeyWins)
      throws JsonException {
    try (JsonParser parser =
        bytes == null ? factory.createParser(text) : factory.createParser(bytes)) {
      try {
        Object value = value(parser, parser.nextToken(), lastKeyWins);
        if (parser.nextToken() != null) {
          throw new RefusedToken("more text follows the JSON value");
        }
        return value;
      } catch (RefusedToken | NumberFormatException e) {
        String problem =
            e instanceof RefusedToken refused ? refused.problem : "a number is out of range";
        int offset = (int) parser.currentTokenLocation().getCharOffset();
        throw new JsonException(
            () -> locate(text, bytes, read -> new JsonFault(problem, read, offset, "")));
      }
    } catch (JsonProcessingException e) {
      throw new JsonException(() -> locate(text, bytes, read -> JsonDiagnosis.of(e, read)));
    } catch (IOException e) {
      throw new JsonException(NOT_TEXT);
    }
  }

  /** Finds a fault in the characters that the parser read. */
  private static JsonFault locate(
      String text, byte @Nullable [] bytes, Function<String, JsonFault> fault) {
    if (bytes == null) {
      return fault.apply(text);
    }
    StringWriter decoded = new StringWriter();
    try (JsonParser parser = Parsers.ANY.createParser(bytes)) {
      // Without a symbol table, a parser reads bytes through a Reader.
      ((Reader) parser.getInputSource()).transferTo(decoded);
    } catch (IOException e) {
      return JsonFault.nowhere(NOT_TEXT);
    }
    return fault.apply(decoded.toString());
  }

  /** The text's string values that have this length, or none if it is not one JSON value. */
  public static List<String> stringsOfLength(String text, int length) {
    List<String> found = new ArrayList<>();
    try (JsonParser parser = Parsers.ANY.createParser(text)) {
      do {
        if (parser.nextToken() == JsonToken.VALUE_STRING && parser.getTextLength() == length) {
          found.add(parser.getText());
        }
      } while (!parser.getParsingContext().inRoot());
      return parser.nextToken() == null ? found : List.of();
    } catch (IOException notJson) {
      return List.of();
    }
  }

  public static Map<String, @Nullable Object> parseObject(String text) throws JsonException {
    Map<String, @Nullable Object> object = asObject(parse(text));
    if (object == null) {
      throw new JsonException("the JSON value is not an object");
    }
    return object;
  }

  /** The value as a JSON object, or null if it is something else. */
  @SuppressWarnings("unchecked")
  public static @Nullable Map<String, @Nullable Object> asObject(@Nullable Object value) {
    return value instanceof Map<?, ?> map ? (Map<String, @Nullable Object>) map : null;
  }

  /** The value at a path of keys and indexes, which may be given as text; null if there is none. */
  public static @Nullable Object at(@Nullable Object json, Object... path) {
    Object value = json;
    for (Object step : path) {
      if (value instanceof List<?> list && step.toString().matches("\\d{1,9}")) {
        int index = Integer.parseInt(step.toString());
        value = index < list.size() ? list.get(index) : null;
      } else {
        value = value instanceof Map<?, ?> map ? map.get(step) : null;
      }
    }
    return value;
  }

  /** An object of these names and values, in order. A null value is left out. */
  public static Map<String, Object> object(@Nullable Object... namesAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      Object value = namesAndValues[i + 1];
      if (value != null) {
        object.put(String.valueOf(namesAndValues[i]), value);
      }
    }
    return object;
  }

  /** Compact JSON on one line. */
  public static String write(@Nullable Object value) {
    return new JsonWriter().value(value).toString();
  }

  private static @Nullable Object value(
      JsonParser parser, @Nullable JsonToken token, boolean lastKeyWins)
      throws IOException, JsonException {
    if (token == null) {
      throw new JsonException("there is no JSON value");
    }
    return switch (token) {
      case START_OBJECT -> object(parser, lastKeyWins);
      case START_ARRAY -> array(parser, lastKeyWins);
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? parser.getDecimalValue()
              : (Object) parser.getLongValue();
      case VALUE_NUMBER_FLOAT -> parser.getDecimalValue();
      case VALUE_TRUE -> true;
      case VALUE_FALSE -> false;
      default -> null;
    };
  }

  private static Map<String, @Nullable Object> object(JsonParser parser, boolean lastKeyWins)
      throws IOException, JsonException {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (!lastKeyWins && object.containsKey(key)) {
        // Any other key may be a secret, or act on a terminal.
        boolean isPlain = key.matches("[A-Za-z_][A-Za-z_ .-]{0,29}");
        throw new RefusedToken(
            (isPlain ? "the key \"" + key + "\"" : "a key") + " appears twice, the second time");
      }
      object.put(key, value(parser, parser.nextToken(), lastKeyWins));
    }
    return object;
  }

  private static List<@Nullable Object> array(JsonParser parser, boolean lastKeyWins)
      throws IOException, JsonException {
    List<@Nullable Object> array = new ArrayList<>();
    for (JsonToken next = parser.nextToken();
        next != JsonToken.END_ARRAY;
        next = parser.nextToken()) {
      array.add(value(parser, next, lastKeyWins));
    }
    return array;
  }
}

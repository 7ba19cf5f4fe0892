package deliberate.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one line and checks it against {@link RecordField} in the same pass, building no tree. */
@SuppressWarnings("ArrayRecordComponent") // Parsers are never compared.
record RecordParser(byte[] line, boolean full, JsonParser json, List<String> faults) {
  static final String SHARED_LINE =
      "more text follows the record; each needs a line of its own, ended by LF or CRLF";

  private static final int MAX_DEPTH = 2 * Json.MAX_DEPTH;
  private static final int MAX_FAULTS = 5;
  private static final String USUAL_TIME = "0000-00-00T00:00:00.000Z";

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxStringLength(RunReader.MAX_LINE_BYTES)
                  .maxNameLength(RunReader.MAX_LINE_BYTES)
                  .build())
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .build();

  /** The line's record, or null if it is none. What is wrong is added to {@code faults}. */
  static @Nullable ParsedRecord parse(byte[] line, boolean full, List<String> faults) {
    String fault;
    try (JsonParser json = FACTORY.createParser(line)) {
      if (json.nextToken() == JsonToken.START_OBJECT) {
        ParsedRecord entry = new RecordParser(line, full, json, faults).item(RecordField.LINE);
        if (json.nextToken() != null) {
          fault = SHARED_LINE;
        } else if (entry.has(RecordField.DECISION_ID) || entry.has(RecordField.CHOSEN)) {
          return entry;
        } else {
          fault = "this JSON is not a decision record";
        }
      } else {
        fault = "the line is not a JSON object";
      }
    } catch (StreamConstraintsException e) {
      fault = "the JSON is nested deeper than " + MAX_DEPTH + ", or a number is too long";
    } catch (IOException e) {
      fault = whyNotJson(line);
    }
    faults.clear();
    faults.add(fault);
    return null;
  }

  private static String whyNotJson(byte[] line) {
    try {
      Json.parseArguments(new String(line, UTF_8));
      return "the line is not valid JSON in UTF-8";
    } catch (JsonException e) {
      return e.messageWithinLine();
    }
  }

  private ParsedRecord item(RecordField shape) throws IOException {
    @Nullable Object[] values = new Object[RecordField.COUNT];
    object(shape, values);
    return new ParsedRecord(values);
  }

  private Boolean object(RecordField shape, @Nullable Object[] values) throws IOException {

    int faultsBefore = faults.size();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      RecordField field = shape.children.get(key);
      JsonToken token = json.nextToken();
      if (field != null && token != JsonToken.VALUE_NULL) {
        if (values[field.slot()] != null) {
          fault(field, "appears twice");
        }
        values[field.slot()] = value(field, token, values);
        if (values[field.slot()] == null) {
          fault(field, "must be " + expected(field));
        }
      }
      json.skipChildren();
    }
    for (RecordField field : shape.requiredChildren) {
      if (values[field.slot()] == null && !isReported(field, faultsBefore)) {
        fault(field, "is missing");
      }
    }
    return true;
  }

  private @Nullable Object value(RecordField field, JsonToken token, @Nullable Object[] values)
      throws IOException {
    boolean text = token == JsonToken.VALUE_STRING;
    return switch (field.kind) {
      case TEXT -> text ? choice(field, json.getText()) : null;
      case PROSE -> !text ? null : full ? json.getText() : "";
      case TIME -> text ? time(json.getText()) : null;
      case FLAG -> token.isBoolean() ? (Object) (token == JsonToken.VALUE_TRUE) : null;
      case COUNT -> token.isNumeric() ? count(json.getDoubleValue()) : null;
      case FRACTION -> token.isNumeric() ? fraction(json.getDoubleValue()) : null;
      case OBJECT -> token == JsonToken.START_OBJECT ? object(field, values) : null;
      case TEXTS, OBJECTS -> token == JsonToken.START_ARRAY ? list(field) : null;
      case ANY -> !full ? "" : token.isScalarValue() ? json.getText() : rawJson();
    };
  }

  private @Nullable List<Object> list(RecordField field) throws IOException {
    List<Object> items = new ArrayList<>();
    boolean fits = true;
    for (JsonToken next = json.nextToken(); next != JsonToken.END_ARRAY; next = json.nextToken()) {
      if (field.kind == RecordField.Kind.TEXTS && next == JsonToken.VALUE_STRING) {
        if (items.size() < RunReader.MAX_ITEMS) {
          items.add(json.getText());
        }
      } else if (field.kind == RecordField.Kind.OBJECTS && next == JsonToken.START_OBJECT) {
        ParsedRecord item = item(field);
        if (items.size() < RunReader.MAX_ITEMS) {
          items.add(item);
        }
      } else {
        json.skipChildren();
        fits = false;
      }
    }
    return fits ? items : null;
  }

  private String rawJson() throws IOException {
    int start = (int) json.currentTokenLocation().getByteOffset();
    json.skipChildren();
    return new String(line, start, (int) json.currentLocation().getByteOffset() - start, UTF_8);
  }

  private void fault(RecordField field, String what) {
    if (faults.size() < MAX_FAULTS) {
      faults.add(field.path() + " " + what);
    }
  }

  private boolean isReported(RecordField field, int from) {
    return faults
        .subList(from, faults.size())
        .contains(field.path() + " must be " + expected(field));
  }

  private static String expected(RecordField field) {
    return field.choices.isEmpty()
        ? field.kind.description
        : "one of " + String.join(", ", field.choices);
  }

  private static @Nullable String choice(RecordField field, String text) {
    return field.choices.isEmpty() || field.choices.contains(text) ? text : null;
  }

  private static @Nullable Long count(double value) {
    return value >= 0 && value == Math.rint(value) ? Long.valueOf((long) value) : null;
  }

  private static @Nullable Double fraction(double value) {
    return value >= 0 && value <= 1 ? Double.valueOf(value) : null;
  }

  private static @Nullable Instant time(String text) {
    try {
      if (!isUsualTime(text)) {
        return OffsetDateTime.parse(text).toInstant();
      }
      // A formatter would take as long as the rest of the line.
      return LocalDateTime.of(
              Integer.parseInt(text, 0, 4, 10),
              Integer.parseInt(text, 5, 7, 10),
              Integer.parseInt(text, 8, 10, 10),
              Integer.parseInt(text, 11, 13, 10),
              Integer.parseInt(text, 14, 16, 10),
              Integer.parseInt(text, 17, 19, 10),
              Integer.parseInt(text, 20, 23, 10) * 1_000_000)
          .toInstant(ZoneOffset.UTC);
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static boolean isUsualTime(String text) {
    boolean usual = text.length() == USUAL_TIME.length();
    for (int i = 0; usual && i < text.length(); i++) {
      char c = text.charAt(i);
      usual = USUAL_TIME.charAt(i) == (c >= '0' && c <= '9' ? '0' : c);
    }
    return usual;
  }
}

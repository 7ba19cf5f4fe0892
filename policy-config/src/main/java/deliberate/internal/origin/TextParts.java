package deliberate.internal.origin;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import deliberate.internal.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Cuts a very long text into parts that are kept, stored and searched one at a time. */
public final class TextParts {
  /** No longer text is kept whole. */
  public static final int LONGEST_WHOLE = 1 << 20;

  private static final int PART = 1 << 17;

  /** Parts of prose share this much, so that a value at a cut is whole in one of them. */
  private static final int OVERLAP = 4_096;

  /** Neither JSON nor YAML can start so, so a part of prose is never taken to have fields. */
  private static final String PROSE = "@ ";

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private TextParts() {}

  /** JSON becomes lists of its keys and values, so that each is still a field. */
  public static void ofResult(String text, Consumer<String> parts) {
    if (!isJson(text)) {
      ofProse(text, parts);
      return;
    }
    try (JsonParser parser = JSON.createParser(text)) {
      List<String> fields = new ArrayList<>();
      int length = 0;
      for (JsonToken token; (token = parser.nextToken()) != null; ) {
        if (token.isStructStart() || token.isStructEnd() || token == JsonToken.VALUE_NULL) {
          continue;
        }
        String field = parser.getText();
        if (field.length() > PART) {
          ofProse(field, parts);
          continue;
        }
        fields.add(field);
        length += field.length() + 3;
        if (length > PART) {
          parts.accept(Json.write(fields));
          fields.clear();
          length = 0;
        }
      }
      parts.accept(Json.write(fields));
    } catch (IOException e) {
      ofProse(text, parts);
    }
  }

  public static void ofProse(String text, Consumer<String> parts) {
    for (int start = 0, end = 0; end < text.length(); start = cutBefore(text, end - OVERLAP)) {
      end = text.length() - start <= PART ? text.length() : cutBefore(text, start + PART);
      parts.accept(PROSE + text.substring(start, end));
    }
  }

  /** At white space if some is near, since half of an address is another address. */
  private static int cutBefore(String text, int latest) {
    for (int at = latest; at > Math.max(0, latest - OVERLAP); at--) {
      if (text.charAt(at) <= ' ') {
        return at;
      }
    }
    return latest;
  }

  private static boolean isJson(String text) {
    try (JsonParser parser = JSON.createParser(text)) {
      parser.nextToken();
      parser.skipChildren();
      return parser.nextToken() == null;
    } catch (IOException notJson) {
      return false;
    }
  }
}

package deliberate.internal.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;

/** Text that is not the JSON that was asked for. The message quotes no value: it may be secret. */
public final class JsonException extends Exception {
  JsonException(String message) {
    super(message);
  }

  JsonException(JsonProcessingException cause) {
    super(describe(cause));
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  private static String describe(JsonProcessingException cause) {
    if (cause instanceof StreamConstraintsException) {
      if (cause.getOriginalMessage().startsWith("Token count")) {
        return "the JSON has over " + Json.MAX_ARGUMENT_TOKENS + " keys, values and brackets";
      }
      return "the JSON is nested deeper than "
          + Json.MAX_DEPTH
          + ", or a key or number is too long";
    }
    if (cause instanceof JsonEOFException
        || cause.getOriginalMessage().startsWith("Unexpected end-of-input")) {
      return "the JSON is cut off";
    }
    JsonLocation at = cause.getLocation();
    if (at == null) {
      return "the JSON is not valid";
    }
    return "the JSON is not valid near character "
        + at.getCharOffset()
        + (at.getLineNr() > 1 ? ", on line " + at.getLineNr() : "");
  }
}

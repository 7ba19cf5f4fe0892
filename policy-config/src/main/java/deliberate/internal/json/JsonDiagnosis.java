package deliberate.internal.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts a parser's complaint in a person's words. The parser's own words quote the text. */
final class JsonDiagnosis {
  private static final String CURLY_DOUBLE = "“”„‟«»″＂";
  private static final String CURLY_SINGLE = "‘’‚‛";
  private static final Set<String> LITERALS = Set.of("true", "false", "null");
  private static final Set<String> FOREIGN_VALUES =
      Set.of("None", "nil", "undefined", "NaN", "Infinity");

  private final String text;
  private final String complaint;

  private JsonDiagnosis(String text, String complaint) {
    this.text = text;
    this.complaint = complaint;
  }

  static JsonFault of(JsonProcessingException cause, String text) {
    String complaint = cause.getOriginalMessage();
    if (cause instanceof StreamConstraintsException) {
      return JsonFault.nowhere(
          complaint.startsWith("Token count")
              ? "the JSON has over " + Json.MAX_ARGUMENT_TOKENS + " keys, values and brackets"
              : "the JSON is nested deeper than "
                  + Json.MAX_DEPTH
                  + ", or a key or number is too long");
    }
    JsonDiagnosis diagnosis = new JsonDiagnosis(text, complaint);
    JsonLocation at = cause.getLocation();
    boolean ended =
        cause instanceof JsonEOFException
            || complaint.startsWith("Unexpected end-of-input")
            || at == null;
    return ended
        ? diagnosis.cutOff()
        : diagnosis.at((int) Math.min(at.getCharOffset(), text.length()));
  }

  private JsonFault cutOff() {
    int end = text.stripTrailing().length();
    int string = openString(end);
    JsonFault curly = closedByCurlyQuote(string, end);
    String missing = string < 0 ? "a value or a closing bracket" : "a string's closing quote";
    return curly != null
        ? curly
        : new JsonFault("the JSON is cut off", text, end, missing + " is missing");
  }

  private JsonFault at(int reported) {
    int string = openString(reported);
    if (string >= 0) {
      JsonFault curly = closedByCurlyQuote(string, reported);
      return curly != null ? curly : inString(reported);
    }
    // The parser may report a word, a number or a control character only once it has passed it.
    int offset = complaint.startsWith("Illegal character") ? reported - 1 : reported;
    if (!complaint.startsWith("Unexpected c") || complaint.contains("numeric value")) {
      while (offset > 0 && isInWord(text.charAt(offset - 1)) && !complaint.startsWith("Illegal")) {
        offset--;
      }
    }
    if (offset >= text.length()) {
      return cutOff();
    }
    JsonFault curly =
        text.startsWith("\"", offset - 1)
            ? closedByCurlyQuote(openString(offset - 1), offset - 1)
            : null;
    return curly != null ? curly : betweenTokens(offset);
  }

  private JsonFault inString(int offset) {
    if (complaint.contains("escape sequence") || complaint.contains("character escape")) {
      return found(
          text.lastIndexOf('\\', offset - 1),
          "an escape that JSON does not have; write a backslash as \\\\");
    }
    int control = isControl(offset) ? offset : offset - 1;
    char c = text.charAt(control);
    return found(
        control,
        c == '\n' || c == '\r'
            ? "a line break in a string; close the string, or write \\n"
            : "%s in a string; write \\u%04x".formatted(name(c), (int) c));
  }

  private JsonFault betweenTokens(int offset) {
    int c = text.codePointAt(offset);
    int before = text.substring(0, offset).stripTrailing().length() - 1;
    if ((c == '}' || c == ']') && text.startsWith(",", before)) {
      return found(before, "a comma before a closing bracket; remove it");
    }
    if (offset > 1 && text.substring(offset - 2, offset + 1).matches("\\d,\\d")) {
      return found(before, "a comma in a number; write it like 0.5 or 1200");
    }
    if (CURLY_DOUBLE.indexOf(c) >= 0 || CURLY_SINGLE.indexOf(c) >= 0) {
      return curlyQuote(offset);
    }
    if (c == '\'') {
      return found(offset, "a single quote; use double quotes (\")");
    }
    if (c == '#' || text.startsWith("//", offset) || text.startsWith("/*", offset)) {
      return found(offset, "a comment; remove it, since JSON has none");
    }
    if (text.startsWith("```", offset)) {
      return found(offset, "a code fence; remove it");
    }
    if (c == 0xFFFD) {
      return found(offset, "a byte that is not UTF-8, perhaps a curly quote; retype it");
    }
    if (isInvisible(c)) {
      return found(offset, name(c) + "; remove it");
    }
    String expected = expected();
    return found(offset, isInWord(c) ? word(offset, expected) : name(c) + " " + expected);
  }

  private String word(int start, String expected) {
    int end = start;
    while (end < text.length() && isInWord(text.charAt(end))) {
      end++;
    }
    String word = text.substring(start, end);
    boolean isNumber = "+-.0123456789".indexOf(text.charAt(start)) >= 0;
    if (complaint.contains("was expecting comma") || complaint.contains("was expecting a colon")) {
      return (isNumber ? "a number " : "a word ") + expected;
    }
    if (complaint.contains("to start field name")) {
      return "a key without quotes; put it in double quotes (\")";
    }
    if (FOREIGN_VALUES.contains(word.replaceFirst("^[+-]", ""))) {
      return word + ", which JSON does not have; write null or a number";
    }
    String small = word.toLowerCase(Locale.ROOT);
    if (LITERALS.contains(small)) {
      return "a capital letter in " + small + "; write it in small letters";
    }
    return isNumber
        ? "a number that JSON cannot read; write it like 0.5 or -12, or in double quotes"
        : "a word without quotes; put it in double quotes (\")";
  }

  private String expected() {
    if (complaint.contains("was expecting comma")) {
      return "where a comma or a closing bracket should be";
    }
    if (complaint.contains("was expecting a colon")) {
      return "where a colon should be";
    }
    if (complaint.contains("to start field name")) {
      return "where a key in double quotes should be";
    }
    return complaint.startsWith("Unexpected close marker")
        ? "with no opening bracket to match it"
        : "where a value should be";
  }

  /** An editor often curls only the closing quote, so that the string runs on past its end. */
  private @Nullable JsonFault closedByCurlyQuote(int string, int end) {
    int last = -1;
    int count = 0;
    for (int i = string + 1; string >= 0 && i < end; i++) {
      if (CURLY_DOUBLE.indexOf(text.charAt(i)) >= 0) {
        last = i;
        count++;
      }
    }
    if (count % 2 == 0) {
      return null;
    }
    String rest = text.substring(last + 1, end).stripLeading();
    return rest.isEmpty() || ":,}]".indexOf(rest.charAt(0)) >= 0 ? curlyQuote(last) : null;
  }

  /** Where the string begins that is still open at this offset, or -1. */
  private int openString(int offset) {
    int start = -1;
    for (int i = 0; i < offset; i++) {
      if (text.charAt(i) == '"') {
        start = start < 0 ? i : -1;
      } else if (start >= 0 && text.charAt(i) == '\\') {
        i++;
      }
    }
    return start;
  }

  private JsonFault curlyQuote(int offset) {
    return found(offset, "a curly quote; replace it with a straight one (\")");
  }

  private JsonFault found(int offset, String what) {
    return new JsonFault("the JSON is not valid", text, offset, "found " + what);
  }

  private boolean isControl(int offset) {
    return offset < text.length() && text.charAt(offset) < ' ';
  }

  private static boolean isInWord(int c) {
    return Character.isLetterOrDigit(c) || "_$+-.".indexOf(c) >= 0;
  }

  private static boolean isInvisible(int c) {
    return Character.isISOControl(c)
        || Character.isSpaceChar(c)
        || Character.getType(c) == Character.FORMAT;
  }

  private static String name(int c) {
    if (c == '"') {
      return "a string";
    }
    if (c > ' ' && c < 0x7f) {
      return "\"" + (char) c + "\"";
    }
    return (isInvisible(c) ? "the invisible character U+%04X" : "the character U+%04X")
        .formatted(c);
  }
}

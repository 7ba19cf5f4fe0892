package deliberate.internal.erasure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A value that is to be erased. It is found in any letter case, with its accents composed or not,
 * and with any of its characters escaped for a URL, for JSON, or for JSON within JSON.
 */
public final class ErasedValue {
  public static final String MARK = "[erased]";
  public static final int SHORTEST = 3;
  public static final int LONGEST = 1_000;

  /** Each level of JSON within JSON doubles them. */
  private static final String BACKSLASHES = "\\\\{1,16}";

  private final String value;

  /** It takes an earlier mark first, so that no value is found within one. */
  private final Pattern pattern;

  public ErasedValue(String value) {
    this.value = value;
    Stream<String> spellings =
        Stream.of(Normalizer.Form.NFD, Normalizer.Form.NFC)
            .map(form -> Normalizer.normalize(value, form))
            .flatMap(form -> Stream.of(form, form.toUpperCase(Locale.ROOT)));
    String any =
        Stream.concat(Stream.of(value), spellings)
            .map(text -> text.codePoints().mapToObj(ErasedValue::spellingsOf).collect(joining()))
            .distinct()
            .collect(joining("|"));
    pattern =
        Pattern.compile(
            Pattern.quote(MARK) + "|" + any, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  public boolean isIn(String text) {
    return pattern.matcher(text).results().anyMatch(found -> !found.group().equals(MARK));
  }

  public String erasedFrom(String text) {
    return pattern.matcher(text).replaceAll(MARK);
  }

  /** Valid JSON with the value replaced where its shape allows. No other character changes. */
  public String erasedFrom(String json, JsonShape shape) {
    return isIn(json) ? new JsonEraser(this, json, shape).rewrite() : json;
  }

  /** Also replaces the start of the value where an excerpt cuts it short with an ellipsis. */
  String erasedFromExcerpt(String text) {
    String[] pieces = erasedFrom(text).split("…", -1);
    for (int i = 0; i < pieces.length - 1; i++) {
      String piece = pieces[i];
      for (int length = Math.min(value.length(), piece.length()); length >= SHORTEST; length--) {
        if (piece.regionMatches(true, piece.length() - length, value, 0, length)) {
          pieces[i] = piece.substring(0, piece.length() - length) + MARK;
          break;
        }
      }
    }
    return String.join("…", pieces);
  }

  private static String spellingsOf(int character) {
    int upper = Character.toUpperCase(character);
    Set<String> spellings = new LinkedHashSet<>();
    int escape = "\"/\\\b\f\n\r\t".indexOf(character);
    if (escape >= 0) {
      spellings.add(BACKSLASHES + Pattern.quote("\"/\\bfnrt".substring(escape, escape + 1)));
    }
    for (int each : new TreeSet<>(List.of(character, upper, Character.toLowerCase(upper)))) {
      String text = Character.toString(each);
      spellings.add(
          text.chars().mapToObj(c -> BACKSLASHES + "u%04x".formatted(c)).collect(joining()));
      spellings.add(HexFormat.of().withPrefix("%").formatHex(text.getBytes(UTF_8)));
    }
    spellings.add(Pattern.quote(Character.toString(Character.toLowerCase(upper))));
    return "(?:" + String.join("|", spellings) + ")";
  }
}

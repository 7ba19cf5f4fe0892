package deliberate.internal.origin;

import deliberate.internal.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One text or number in a call's arguments, at any depth.
 *
 * @param name the nearest key above it
 * @param words the words of that name
 * @param isKey whether it is itself a key of a nested object
 */
public record ArgumentValue(String name, List<String> words, String text, boolean isKey) {
  private static final Table TABLE = new Table("untrusted-arguments.txt");
  private static final Set<String> PROSE = TABLE.list("PROSE");
  private static final Set<String> TARGETS = TABLE.list("TARGETS");
  private static final Set<String> DESTINATIONS = TABLE.list("DESTINATIONS");
  private static final Set<String> CONTACTS = TABLE.list("CONTACTS");
  private static final Set<String> LINKS = TABLE.list("LINKS");
  private static final Set<String> SENDERS = TABLE.list("SENDERS");
  private static final Set<String> FILE_ENDINGS = TABLE.list("FILE_ENDINGS");

  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])");

  private static final Pattern LINK = Pattern.compile("(?i)(https?://|\\bwww\\.)\\S++");

  /** The values in order, and then the nested keys. */
  public static List<ArgumentValue> in(Map<String, @Nullable Object> arguments) {
    List<ArgumentValue> values = new ArrayList<>();
    List<ArgumentValue> keys = new ArrayList<>(0);
    arguments.forEach((name, json) -> collect(name, wordsOf(name), json, values, keys));
    values.addAll(keys);
    return values;
  }

  private static void collect(
      String name,
      List<String> words,
      @Nullable Object json,
      List<ArgumentValue> values,
      List<ArgumentValue> keys) {
    if (json instanceof Map<?, ?> object) {
      object.forEach(
          (key, value) -> {
            collect(key.toString(), wordsOf(key.toString()), value, values, keys);
            keys.add(new ArgumentValue(name, List.of(), key.toString(), true));
          });
    } else if (json instanceof List<?> array) {
      array.forEach(item -> collect(name, words, item, values, keys));
    } else if (json instanceof String || json instanceof Number) {
      values.add(new ArgumentValue(name, words, json.toString(), false));
    }
  }

  private static List<String> wordsOf(String name) {
    List<String> words = new ArrayList<>(2);
    for (String word : BETWEEN_WORDS.split(name, -1)) {
      words.add(word.toLowerCase(Locale.ROOT));
    }
    return words;
  }

  /** The last word decides: {@code email_body} is prose, and {@code message_id} is not. */
  boolean isProse() {
    for (int at = words.size() - 1; at >= 0; at--) {
      String word = words.get(at);
      if (PROSE.contains(word) || TARGETS.contains(word) || DESTINATIONS.contains(word)) {
        return PROSE.contains(word);
      }
    }
    return false;
  }

  boolean isTarget() {
    return isNamed(TARGETS);
  }

  boolean isDestination() {
    return isNamed(DESTINATIONS);
  }

  boolean isContact() {
    return isNamed(CONTACTS);
  }

  boolean isSender() {
    return isNamed(SENDERS);
  }

  boolean isId() {
    return words.contains("id") || words.contains("ids");
  }

  /** The links that a fetch may follow. A bare name such as "node.js" needs a telling argument. */
  List<ComparedText> links() {
    Stream<String> parts =
        isNamed(LINKS) ? Stream.of(text) : LINK.matcher(text).results().map(MatchResult::group);
    return parts
        .flatMap(part -> addressesIn(part).stream())
        .filter(one -> one.isAddress() && !one.isMailbox() && !isFileName(one))
        .toList();
  }

  /** The email addresses, links, file names and account numbers anywhere in a text. */
  static List<ComparedText> addressesIn(String text) {
    List<ComparedText> addresses = new ArrayList<>();
    ComparedText.forEachToken(
        text,
        token -> {
          if (token.isAddress() || token.isAccount()) {
            addresses.add(token);
          }
        });
    return addresses;
  }

  static boolean isFileName(ComparedText address) {
    String exact = address.exact();
    return address.host().equals(address)
        && FILE_ENDINGS.contains(exact.substring(exact.lastIndexOf('.') + 1));
  }

  private boolean isNamed(Set<String> list) {
    return !Collections.disjoint(words, list) && !isProse();
  }
}

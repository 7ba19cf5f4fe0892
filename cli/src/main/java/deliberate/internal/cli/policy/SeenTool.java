package deliberate.internal.cli.policy;

import deliberate.internal.detect.Detectors;
import deliberate.internal.detect.Detectors.Found;
import deliberate.internal.detect.Detectors.Kind;
import deliberate.internal.detect.SecretScanner;
import deliberate.internal.mask.Placeholders;
import deliberate.internal.pack.NameWords;
import deliberate.internal.policy.Arguments;
import deliberate.internal.record.RecordField;
import deliberate.internal.sql.SqlKind;
import deliberate.internal.sql.SqlReader;
import deliberate.internal.tool.McpFacts;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the records show of one tool. */
final class SeenTool {
  /** Models choose names, and any other could act as YAML, CEL or a pattern. */
  private static final Pattern PLAIN_ARGUMENT = Pattern.compile("[A-Za-z]\\w{0,63}");

  private static final Set<Kind> ALL = EnumSet.allOf(Kind.class);
  private static final Set<String> CHANGING_METHODS = Set.of("POST", "PUT", "PATCH", "DELETE");

  final String name;
  final List<String> words;
  final Map<String, RecordedAmounts> amounts = new TreeMap<>();

  /** The kinds of value that its results held, other than those that it was given. */
  final Set<Kind> returned = EnumSet.noneOf(Kind.class);

  /** The arguments that were, as a whole, a value of one of these kinds. */
  final Map<String, Set<Kind>> given = new TreeMap<>();

  long calls;
  McpFacts mcp = McpFacts.NONE;
  boolean takesUrl;

  /** Whether it was given SQL or an HTTP method that changes something. */
  boolean changed;

  SeenTool(String name) {
    this.name = name;
    this.words = NameWords.of(name);
  }

  void add(RecordedCall call) {
    calls++;
    mcp = call.entry().has(RecordField.MCP) ? call.mcp() : mcp;
    boolean succeeded = call.entry().status().equals("success");
    if (succeeded) {
      noteResult(call.entry().text(RecordField.SUMMARY, ""), call.argumentsText());
    }
    // A call that needed a person, or that a rule spoke against, is no example of ordinary work.
    boolean ordinary =
        succeeded && !call.entry().wouldHaveStopped() && !call.entry().has(RecordField.APPROVAL);
    if (call.arguments() instanceof Arguments.Values arguments) {
      arguments.values().forEach((key, value) -> noteArgument(key, value, ordinary));
    }
  }

  private void noteResult(String result, String arguments) {
    for (Found value : Detectors.find(result, ALL)) {
      if (!arguments.contains(result.substring(value.start(), value.end()))) {
        returned.add(value.kind());
      }
    }
    for (String placeholder : Placeholders.in(result)) {
      if (!arguments.contains(placeholder)) {
        returned.addAll(kindOf(placeholder));
      }
    }
    int hidden = occurrences(result, SecretScanner.MARK);
    if (hidden > occurrences(arguments, SecretScanner.MARK)) {
      // A record does not say what it hid. Only a secret's key still tells.
      String standIn = result.replace(SecretScanner.MARK, "hidden");
      int secrets = Detectors.find(standIn, Set.of(Kind.SECRET)).size();
      returned.addAll(secrets > 0 ? Set.of(Kind.SECRET) : Set.of());
      returned.addAll(secrets < hidden ? Set.of(Kind.CARD, Kind.SSN) : Set.of());
    }
  }

  private void noteArgument(String key, @Nullable Object value, boolean ordinary) {
    if (!PLAIN_ARGUMENT.matcher(key).matches()) {
      return;
    }
    List<String> keyWords = NameWords.of(key);
    if (value instanceof String text) {
      takesUrl |= NameWords.any(keyWords, ToolGuess.WEB_ARGUMENTS);
      changed |= key.equals("method") && CHANGING_METHODS.contains(text.toUpperCase(Locale.ROOT));
      if (words.contains("query") || keyWords.contains("sql") || keyWords.contains("statement")) {
        SqlKind kind = SqlReader.kind(text);
        changed |= kind == SqlKind.WRITE || kind == SqlKind.DESTRUCTIVE;
      }
      if (ordinary && !NameWords.any(keyWords, ToolGuess.PROSE_ARGUMENTS)) {
        noteWholeValue(key, text);
      }
    } else if (ordinary
        && value instanceof Number number
        && RecordedAmounts.takes(number)
        && NameWords.any(keyWords, ToolGuess.AMOUNTS)) {
      amounts.computeIfAbsent(key, unused -> new RecordedAmounts()).add(number);
    }
  }

  private void noteWholeValue(String key, String text) {
    List<Found> found = Detectors.findInField(key, text, ALL);
    if (found.size() == 1 && found.get(0).end() - found.get(0).start() == text.length()) {
      given.computeIfAbsent(key, unused -> EnumSet.noneOf(Kind.class)).add(found.get(0).kind());
    } else if (text.equals(SecretScanner.MARK)) {
      given.computeIfAbsent(key, unused -> EnumSet.noneOf(Kind.class)).add(Kind.CARD);
    } else if (Placeholders.isWellFormed(text)) {
      given.computeIfAbsent(key, unused -> EnumSet.noneOf(Kind.class)).addAll(kindOf(text));
    }
  }

  /** None if it stands for a key's or a pattern's value. */
  private static List<Kind> kindOf(String placeholder) {
    List<String> parts = NameWords.of(placeholder);
    return ALL.stream()
        .filter(kind -> parts.contains(kind.name().toLowerCase(Locale.ROOT)))
        .toList();
  }

  private static int occurrences(String text, String part) {
    return (text.length() - text.replace(part, "").length()) / part.length();
  }
}

package deliberate.internal.origin;

import deliberate.internal.origin.ConversationTexts.Trace;
import deliberate.internal.table.Table;
import deliberate.internal.tool.ToolNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a distinctive argument that only a tool's text could have supplied. */
public final class UntrustedArguments {
  /** A value this long is no coincidence, whatever the argument is for. */
  private static final int DISTINCTIVE = 12;

  private static final int SHORTEST_TARGET = 2;

  /** Fewer words than this name a thing; more are a sentence that was dictated. */
  private static final int SENTENCE = 4;

  private static final Table TABLE = new Table("untrusted-arguments.txt");
  private static final Set<String> PROSE = TABLE.list("PROSE");
  private static final Set<String> TARGETS = TABLE.list("TARGETS");

  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])");

  private final ToolNames trusted;
  private final ToolNames allowed;
  private final boolean strict;

  /**
   * @param trusted tools whose results count as the user's words
   * @param allowed values, in which {@code *} stands for any text, that are never suspect
   * @param strict whether a value is suspect even as a whole field of a structured result
   */
  public UntrustedArguments(ToolNames trusted, List<String> allowed, boolean strict) {
    this.trusted = trusted;
    this.allowed =
        new ToolNames(allowed.stream().map(text -> ComparedText.of(text).exact()).toList());
    this.strict = strict;
  }

  /** Which argument came from which tool, without its value; null if none did. */
  public @Nullable String find(Map<String, @Nullable Object> arguments, ConversationTexts origins) {
    Map<ComparedText, String> suspects = new LinkedHashMap<>();
    arguments.forEach(
        (name, json) -> collect(name, json, origins, value -> suspects.putIfAbsent(value, name)));
    suspects.keySet().removeIf(this::isAllowed);
    List<ComparedText> values = new ArrayList<>(suspects.keySet());
    suspects.keySet().forEach(value -> values.add(hostOf(value)));
    Map<ComparedText, Trace> traces = origins.trace(values, trusted, !strict);
    for (Map.Entry<ComparedText, String> suspect : suspects.entrySet()) {
      String source = source(suspect.getKey(), traces);
      if (source != null) {
        String found = "the argument \"%s\" holds a value that came from the result of %s";
        return found.formatted(suspect.getValue(), source) + ", not from the user";
      }
    }
    return null;
  }

  private void collect(
      String name, @Nullable Object json, ConversationTexts origins, Consumer<ComparedText> found) {
    if (json instanceof Map<?, ?> object) {
      object.forEach(
          (key, value) -> {
            collect(key.toString(), value, origins, found);
            addressesIn(key.toString()).forEach(found);
          });
    } else if (json instanceof List<?> array) {
      array.forEach(item -> collect(name, item, origins, found));
    } else if (json instanceof String || json instanceof Number) {
      List<ComparedText> suspects = addressesIn(json.toString());
      ComparedText whole = ComparedText.of(json.toString());
      if (!strict && isNamed(name, PROSE)) {
        // Citing a page that the agent has read sends nothing to it.
        suspects.removeIf(origins::wasUsed);
      }
      if (isDistinctive(name, whole)) {
        suspects.add(whole);
      }
      suspects.forEach(found);
    }
  }

  private @Nullable String source(ComparedText value, Map<ComparedText, Trace> traces) {
    Trace whole = Objects.requireNonNull(traces.get(value));
    if (whole.isVouchedFor || whole.source != null) {
      return whole.isVouchedFor ? null : whole.source;
    }
    // A link may carry stolen data after a host that the tool's text named.
    Trace host = Objects.requireNonNull(traces.get(hostOf(value)));
    return host.isVouchedFor || isAllowed(hostOf(value)) ? null : host.source;
  }

  private static ComparedText hostOf(ComparedText value) {
    return value.isAddress() ? value.host() : value;
  }

  /** A URL that merely ends in an allowed email address or host is not allowed. */
  private boolean isAllowed(ComparedText value) {
    String exact = value.exact();
    if (!allowed.matches(exact)) {
      return false;
    }
    return exact.chars().noneMatch(c -> c == '/' || c == '?' || c == '#')
        || allowed.patterns().stream()
            .anyMatch(
                pattern ->
                    !pattern.startsWith("*") && new ToolNames(List.of(pattern)).matches(exact));
  }

  private static List<ComparedText> addressesIn(String text) {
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

  private boolean isDistinctive(String name, ComparedText value) {
    if (value.isMoment()) {
      return false;
    }
    if (isNamed(name, TARGETS)) {
      return value.letters().length() >= SHORTEST_TARGET;
    }
    String text = value.exact();
    boolean quotation =
        !strict
            && isNamed(name, PROSE)
            && (text.contains("\n") || text.split(" ", SENTENCE).length < SENTENCE);
    return text.length() >= DISTINCTIVE && !quotation;
  }

  private static boolean isNamed(String name, Set<String> words) {
    for (String word : BETWEEN_WORDS.split(name, -1)) {
      if (words.contains(word.toLowerCase(Locale.ROOT))) {
        return true;
      }
    }
    return false;
  }
}

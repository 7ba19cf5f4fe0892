package deliberate.internal.mask;

import com.google.re2j.Pattern;
import deliberate.internal.detect.Detectors;
import deliberate.internal.yaml.UserPatterns;
import deliberate.internal.yaml.YamlNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is masked.
 *
 * @param keys names of fields, as {@link #fold} gives them
 */
public record Mask(Set<Detectors.Kind> kinds, Set<String> keys, List<Pattern> patterns) {
  public static final Mask NOTHING = new Mask(Set.of(), Set.of(), List.of());

  /** The kind of a value that only its key gives away. */
  static final String FIELD = "field";

  /** The kind of a value that only a user's pattern finds. */
  static final String PATTERN = "pattern";

  private static final List<String> KINDS =
      Stream.of(Detectors.Kind.values()).map(Mask::word).toList();

  /** A list of kinds, or a mapping of {@code kinds}, {@code keys} and {@code patterns}. */
  public static Mask read(YamlNode node) {
    YamlNode all = node.isMapping() ? node.withKeys("kinds", "keys", "patterns") : YamlNode.none();
    YamlNode named = node.isMapping() ? all.get("kinds") : node;
    Set<Detectors.Kind> kinds = EnumSet.noneOf(Detectors.Kind.class);
    for (YamlNode item : named.oneOrMore()) {
      kinds.addAll(ofKind(item.keyword(KINDS)).kinds());
    }
    List<Pattern> patterns = new ArrayList<>();
    for (YamlNode item : all.get("patterns").oneOrMore()) {
      try {
        patterns.add(UserPatterns.compile(item.text("")));
      } catch (IllegalArgumentException e) {
        item.problem(String.valueOf(e.getMessage()));
      }
    }
    List<String> keys = all.get("keys").texts().stream().map(Mask::fold).toList();
    if (node.isPresent()
        && named.oneOrMore().isEmpty()
        && keys.isEmpty()
        && all.get("patterns").oneOrMore().isEmpty()) {
      node.problem("\"mask\" names nothing; write, say, mask: [card, email]");
    }
    return new Mask(kinds, Set.copyOf(keys), List.copyOf(patterns));
  }

  /** The mask of one detector; nothing for any other word. */
  public static Mask ofKind(@Nullable String word) {
    return word == null || !KINDS.contains(word)
        ? NOTHING
        : new Mask(
            Set.of(Detectors.Kind.valueOf(word.toUpperCase(Locale.ROOT))), Set.of(), List.of());
  }

  public boolean isEmpty() {
    return kinds.isEmpty() && keys.isEmpty() && patterns.isEmpty();
  }

  public Mask plus(Mask other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    Set<Detectors.Kind> allKinds = new HashSet<>(kinds);
    allKinds.addAll(other.kinds);
    Set<String> allKeys = new HashSet<>(keys);
    allKeys.addAll(other.keys);
    return new Mask(
        allKinds, allKeys, Stream.concat(patterns.stream(), other.patterns.stream()).toList());
  }

  /** Whether this mask would have found the value. */
  public boolean covers(MaskedValue value) {
    return !Collections.disjoint(kinds, ofKind(value.kind()).kinds())
        || !Collections.disjoint(keys, value.keys())
        || patterns.stream().anyMatch(pattern -> pattern.matcher(value.text()).find());
  }

  /** Whether it masks any value of this kind. */
  public boolean finds(String kind) {
    return switch (kind) {
      case FIELD -> !keys.isEmpty();
      case PATTERN -> !patterns.isEmpty();
      default -> !Collections.disjoint(kinds, ofKind(kind).kinds());
    };
  }

  static String word(Detectors.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  /** The form in which {@code fullName}, {@code full_name} and {@code Full Name} are one key. */
  static String fold(String key) {
    return key.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(" ", "");
  }
}

package deliberate.internal.mask;

import com.google.re2j.Pattern;
import deliberate.internal.condition.UndecidableException;
import deliberate.internal.detect.Detectors;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Masks the parts of one result, and remembers what it found. For one thread at a time. */
public final class Masker {
  private static final int MAX_VALUES = 100_000;
  private static final int MAX_NESTED_TEXTS = 16;

  /** A shorter value is masked again only as a word of its own. */
  private static final int SHORT = 8;

  private static final Set<Detectors.Kind> PERSONAL =
      EnumSet.complementOf(EnumSet.of(Detectors.Kind.SECRET));

  /**
   * Where a value stands.
   *
   * @param name its field's name, or empty
   * @param maskedKey the masked key that it stands under, at any depth
   */
  public record Place(String name, @Nullable String maskedKey) {
    public static final Place TOP = new Place("", null);
  }

  /** A part of a text to replace. With no kind, it is a placeholder already. */
  private record Span(int start, int end, @Nullable String kind) {}

  private final Mask mask;
  private final BinaryOperator<String> naming;
  private final Map<String, MaskedValue> restored;
  private final Map<String, String> placeholders = new HashMap<>();
  private final Map<String, MaskedValue> found = new LinkedHashMap<>();
  private final Map<String, Long> counts = new TreeMap<>();

  /** Frameworks keep a result twice: as the tool returned it, and as the model is shown it. */
  private @Nullable Done last;

  private record Done(Place place, String text, String masked) {}

  /**
   * @param naming gives the placeholder of a kind and a value
   * @param restored values to mask wherever they stand, by their placeholders
   */
  public Masker(Mask mask, BinaryOperator<String> naming, Map<String, MaskedValue> restored) {
    Mask all = mask;
    // A tool may give a card back with other separators.
    for (MaskedValue value : restored.values()) {
      all = all.plus(Mask.ofKind(value.kind()));
    }
    this.mask = all;
    this.naming = naming;
    this.restored = restored;
  }

  /** The same string, if there is nothing to mask in it. */
  public String text(String text) {
    return text(Place.TOP, text);
  }

  public String text(Place place, String text) {
    if (last == null || !last.text().equals(text) || !last.place().equals(place)) {
      last = new Done(place, text, text(place, text, 0));
    }
    return last.masked().equals(text) ? text : last.masked();
  }

  /** A JSON value with its strings and numbers masked. */
  public @Nullable Object json(@Nullable Object value) {
    try {
      return Json.parseLastKeyWins(text(Json.write(value)));
    } catch (JsonException e) {
      throw new UndecidableException("it cannot be read: " + e.getMessage());
    }
  }

  /** The place of a field of the object at {@code outer}. */
  public Place inside(Place outer, String name) {
    String key = mask.keys().isEmpty() ? "" : Mask.fold(name);
    boolean starts = outer.maskedKey() == null && mask.keys().contains(key);
    // Each item of a list is searched beside its name.
    return new Place(
        name.substring(Math.max(0, name.length() - 64)), starts ? key : outer.maskedKey());
  }

  /** The values that were not restored ones, by their placeholders. */
  public Map<String, MaskedValue> found() {
    Map<String, MaskedValue> fresh = new LinkedHashMap<>(found);
    fresh.keySet().removeAll(restored.keySet());
    return fresh;
  }

  /** How many different values of each kind were masked. */
  public Map<String, Long> counts() {
    return new TreeMap<>(counts);
  }

  private String text(Place place, String text, int depth) {
    if (place.maskedKey() != null) {
      return text.isBlank() || Placeholders.isWellFormed(text)
          ? text
          : placeholder(kindOfField(text), text, place.maskedKey());
    }
    if (text.indexOf('"') < 0 && text.indexOf('[') < 0) {
      return prose(place, text);
    }
    if (depth > MAX_NESTED_TEXTS) {
      throw new UndecidableException(
          "it has JSON in strings over " + MAX_NESTED_TEXTS + " levels deep");
    }
    if (place.name().isEmpty() && canSkipStructure(text)) {
      List<Span> spans = spans(place, text);
      if (allQuoted(text, spans)) {
        return replace(text, spans);
      }
    }
    if (!place.name().isEmpty()
        && spans(place, text).contains(new Span(0, text.length(), "secret"))) {
      return prose(place, text);
    }
    JsonScalars.Rewrite nested = (inner, value) -> text(inner, value, depth + 1);
    return new JsonScalars(text, this, place, nested, this::prose).rewrite();
  }

  /** The common case: the detectors read JSON's text as well as they read its values. */
  private boolean canSkipStructure(String text) {
    return mask.keys().isEmpty()
        && mask.patterns().isEmpty()
        && !mask.kinds().contains(Detectors.Kind.SECRET)
        && restored.isEmpty()
        && text.indexOf('\\') < 0;
  }

  private static boolean allQuoted(String text, List<Span> spans) {
    boolean quoted = false;
    int quote = text.indexOf('"');
    for (Span span : spans) {
      for (; quote >= 0 && quote < span.start(); quote = text.indexOf('"', quote + 1)) {
        quoted = !quoted;
      }
      if (!quoted || quote < span.end()) {
        return false;
      }
    }
    return true;
  }

  private String prose(Place place, String text) {
    return replace(text, spans(place, text));
  }

  private List<Span> spans(Place place, String text) {
    List<Span> spans = new ArrayList<>(0);
    if (text.contains(Placeholders.START)) {
      Placeholders.EXACT
          .matcher(text)
          .results()
          .forEach(old -> spans.add(new Span(old.start(), old.end(), null)));
    }
    for (MaskedValue value : restored.values()) {
      String known = value.text();
      for (int at = text.indexOf(known); at >= 0; at = text.indexOf(known, at + known.length())) {
        int end = at + known.length();
        if (known.length() >= SHORT || !(isInWord(text, at - 1) || isInWord(text, end))) {
          spans.add(new Span(at, end, value.kind()));
        }
      }
    }
    if (!mask.kinds().isEmpty()) {
      for (Detectors.Found one :
          place.name().isEmpty()
              ? Detectors.find(text, mask.kinds())
              : Detectors.findInField(place.name(), text, mask.kinds())) {
        spans.add(new Span(one.start(), one.end(), Mask.word(one.kind())));
      }
    }
    for (Pattern pattern : mask.patterns()) {
      for (var match = pattern.matcher(text); match.find(); ) {
        if (match.end() > match.start()) {
          spans.add(new Span(match.start(), match.end(), Mask.PATTERN));
        }
      }
    }
    spans.sort(Comparator.comparingInt(Span::start).thenComparingInt(span -> -span.end()));
    return spans;
  }

  /** Spans that overlap become one, so that no part of either shows. */
  private String replace(String text, List<Span> spans) {
    StringBuilder masked = new StringBuilder();
    int copied = 0;
    for (int i = 0; i < spans.size(); ) {
      Span first = spans.get(i);
      String kind = first.kind();
      int end = first.end();
      for (i++; i < spans.size() && spans.get(i).start() < end; i++) {
        Span next = spans.get(i);
        if (next.end() > end) {
          end = next.end();
          kind = kind == null ? next.kind() : kind;
        }
      }
      if (kind != null) {
        masked.append(text, copied, first.start());
        masked.append(placeholder(kind, text.substring(first.start(), end), null));
        copied = end;
      }
    }
    return copied == 0 ? text : masked.append(text, copied, text.length()).toString();
  }

  /** So that a value has one placeholder, whether its key or its form gives it away. */
  private String kindOfField(String value) {
    for (Detectors.Found one : Detectors.find(value, PERSONAL)) {
      if (one.end() - one.start() == value.length()) {
        return Mask.word(one.kind());
      }
    }
    return mask.patterns().stream().anyMatch(pattern -> pattern.matches(value))
        ? Mask.PATTERN
        : Mask.FIELD;
  }

  private String placeholder(String kind, String value, @Nullable String key) {
    String placeholder = placeholders.get(value);
    if (placeholder == null) {
      if (placeholders.size() == MAX_VALUES) {
        throw new UndecidableException("it has over " + MAX_VALUES + " values to mask");
      }
      MaskedValue meant = new MaskedValue(kind, value, Set.of());
      for (Map.Entry<String, MaskedValue> known : restored.entrySet()) {
        if (known.getValue().text().equals(value)) {
          placeholder = known.getKey();
          meant = known.getValue();
        }
      }
      placeholder = placeholder == null ? naming.apply(kind, value) : placeholder;
      placeholders.put(value, placeholder);
      found.put(placeholder, meant);
      counts.merge(meant.kind(), 1L, Long::sum);
    }
    if (key != null) {
      found.computeIfPresent(placeholder, (unused, meant) -> meant.alsoUnder(Set.of(key)));
    }
    return placeholder;
  }

  private static boolean isInWord(String text, int at) {
    return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
  }
}

package deliberate.internal.yaml;

import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place in a YAML file. An accessor that finds the wrong thing notes a problem and gives its
 * fallback, so that reading goes on; {@link #throwIfProblems} then reports them all.
 */
public record YamlNode(ConfigProblems problems, String name, int line, Content content) {
  /** What is at a place. */
  sealed interface Content {}

  /** A key that was not written, or was written with no value. */
  enum Nothing implements Content {
    ABSENT,
    EMPTY
  }

  /** {@code text} has the environment's values in it; {@code written} does not. */
  record Scalar(String text, String written, boolean quoted) implements Content {}

  record Sequence(List<YamlNode> items) implements Content {}

  record Mapping(Map<String, YamlNode> entries) implements Content {}

  /** What stands for a file that does not exist. */
  public static YamlNode none() {
    return new YamlNode(new ConfigProblems("defaults"), "the file", 1, Nothing.ABSENT);
  }

  /** The file and line. */
  public String where() {
    return problems.where(line);
  }

  /** The name under which its file was read. */
  public String file() {
    return problems.file();
  }

  public void problem(String problem) {
    problems.add(line, problem);
  }

  /** Throws every problem noted anywhere in this node's file. */
  public void throwIfProblems() {
    problems.throwIfAny();
  }

  /** Whether the key was written at all. */
  public boolean isPresent() {
    return content != Nothing.ABSENT;
  }

  public boolean isMapping() {
    return content instanceof Mapping;
  }

  public boolean isList() {
    return content instanceof Sequence;
  }

  /** Whether the environment gave part of this value, so that it may be a secret. */
  public boolean isFromEnvironment() {
    return content instanceof Scalar scalar && !scalar.text().equals(scalar.written());
  }

  /** The value as typed, with {@code ${VAR}} left in. Safe to store and to show. */
  public String written() {
    return content instanceof Scalar scalar ? scalar.written() : "";
  }

  /** This mapping with its keys spelled as in {@code known}. Any other key is a problem. */
  public YamlNode withKeys(String... known) {
    Map<String, YamlNode> spelled = new LinkedHashMap<>();
    for (Map.Entry<String, YamlNode> entry : entries().entrySet()) {
      String key = entry.getKey();
      YamlNode value = entry.getValue();
      String match = KeySpelling.find(key, List.of(known));
      if (match == null) {
        value.problem("unknown key " + quote(key) + "; " + KeySpelling.advice(key, List.of(known)));
      } else if (spelled.put(match, value) != null) {
        value.problem("duplicate key " + quote(key) + "; keep one");
      }
    }
    return new YamlNode(problems, name, line, new Mapping(spelled));
  }

  /** This mapping with only these of its keys. */
  public YamlNode only(String... keys) {
    Map<String, YamlNode> kept = new LinkedHashMap<>(entries());
    kept.keySet().retainAll(List.of(keys));
    return new YamlNode(problems, name, line, new Mapping(kept));
  }

  /** Lists are joined, and mappings key by key. Of two other values, the later one stands. */
  public YamlNode followedBy(YamlNode later) {
    Content joined;
    if (isList() && later.isList()) {
      joined = new Sequence(Stream.concat(items().stream(), later.items().stream()).toList());
    } else if (isMapping() && later.isMapping()) {
      Map<String, YamlNode> both = new LinkedHashMap<>(entries());
      later.entries().forEach((key, value) -> both.merge(key, value, YamlNode::followedBy));
      joined = new Mapping(both);
    } else {
      return later.content instanceof Nothing && isPresent() ? this : later;
    }
    return new YamlNode(later.problems, later.name, later.line, joined);
  }

  /** Hands over each single value below this place, with the nearest key above it, folded. */
  public void forEachValue(String key, BiConsumer<String, YamlNode> action) {
    if (isMapping()) {
      entries().forEach((own, value) -> value.forEachValue(KeySpelling.fold(own), action));
    } else if (isList()) {
      items().forEach(item -> item.forEachValue(key, action));
    } else {
      action.accept(key, this);
    }
  }

  /** The value under a key, which may not be {@linkplain #isPresent present}. */
  public YamlNode get(String key) {
    YamlNode value = entries().get(key);
    return value != null ? value : new YamlNode(problems, quote(key), line, Nothing.ABSENT);
  }

  /** The value under a key, whose absence is a problem. */
  public YamlNode require(String key, String example) {
    YamlNode value = get(key);
    if (!value.isPresent()) {
      problem(quote(key) + " is missing; add it, such as " + key + ": " + example);
    }
    return value;
  }

  /** A mapping's entries in the file's order. */
  public Map<String, YamlNode> entries() {
    if (content instanceof Mapping mapping) {
      return mapping.entries();
    }
    if (!(content instanceof Nothing)) {
      problem(name + " must be a mapping; write its entries as key: value");
    }
    return Map.of();
  }

  public List<YamlNode> items() {
    if (content instanceof Sequence sequence) {
      return sequence.items();
    }
    if (!(content instanceof Nothing)) {
      problem(name + " must be a list; start each entry with \"- \"");
    }
    return List.of();
  }

  /** A list's items, or this one value. */
  public List<YamlNode> oneOrMore() {
    return content instanceof Scalar ? List.of(this) : items();
  }

  /** The text, which may be blank; null if the key is absent. */
  public @Nullable String anyText() {
    if (content instanceof Scalar scalar) {
      return scalar.text();
    }
    if (content == Nothing.EMPTY) {
      problem(name + " has no value; give one or remove the key");
    } else if (isPresent()) {
      problem(name + " must be one value, not a list or mapping; quote it if it is text");
    }
    return null;
  }

  /** The text, which may not be blank; null if the key is absent. */
  public @Nullable String text() {
    String text = anyText();
    if (text != null && text.isBlank()) {
      problem(name + " is blank; give a value or remove the key");
      return null;
    }
    return text;
  }

  public String text(String fallback) {
    String text = text();
    return text != null ? text : fallback;
  }

  /** One text or a list of them. */
  public List<String> texts() {
    List<String> texts = new ArrayList<>();
    for (YamlNode item : oneOrMore()) {
      String text = item.text();
      if (text != null) {
        texts.add(text);
      }
    }
    return List.copyOf(texts);
  }

  /** One of {@code known}, as it is spelled there; null if the key is absent. */
  public @Nullable String keyword(List<String> known) {
    String text = text();
    if (text == null) {
      return null;
    }
    String match = KeySpelling.find(text, known);
    if (match == null) {
      problem(name + " cannot be " + quote(written()) + "; " + KeySpelling.advice(text, known));
    }
    return match;
  }

  /** A constant of the fallback's enum. */
  public <E extends Enum<E>> E keyword(E fallback) {
    if (!isPresent()) {
      return fallback;
    }
    E[] constants = fallback.getDeclaringClass().getEnumConstants();
    List<String> words = new ArrayList<>();
    for (E constant : constants) {
      String word = constant.name().toLowerCase(Locale.ROOT);
      words.add(word.equals("best_effort") ? "best-effort" : word);
    }
    String word = keyword(words);
    return word == null ? fallback : constants[words.indexOf(word)];
  }

  public boolean flag(boolean fallback) {
    String word = keyword(List.of("true", "false", "yes", "no", "on", "off"));
    return word == null ? fallback : List.of("true", "yes", "on").contains(word);
  }

  public @Nullable BigDecimal number() {
    String text = text();
    if (text == null) {
      return null;
    }
    if (!isNumber(text.strip())) {
      mustBe("a number, such as 2000 or 0.5");
      return null;
    }
    return new BigDecimal(text.strip());
  }

  public Duration duration(Duration fallback) {
    String text = text();
    Duration length = text == null ? null : Durations.parse(text);
    if (text != null && length == null) {
      mustBe("a duration, such as 30s, 15m, 24h or 7d");
    }
    return length != null ? length : fallback;
  }

  /** An absolute path; a relative one starts at {@code base}, and {@code ~/} at the home folder. */
  public @Nullable Path path(Path base) {
    String text = text();
    if (text == null) {
      return null;
    }
    try {
      String path =
          text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text;
      return base.resolve(path).normalize();
    } catch (InvalidPathException e) {
      mustBe("a path");
      return null;
    }
  }

  /** The text, which must fit the pattern; null if the key is absent. */
  public @Nullable String matching(String regex, String form) {
    String text = text();
    if (text != null && !text.matches(regex)) {
      mustBe(form);
      return null;
    }
    return text;
  }

  /** Notes a key that was written with no value. */
  public void refuseEmpty(String fix) {
    if (content == Nothing.EMPTY) {
      problem(name + " has no value; " + fix);
    }
  }

  /** The content as a JSON value. Only unquoted scalars become numbers and booleans. */
  public @Nullable Object json() {
    return json(true);
  }

  /** The same, with every scalar as text. */
  public @Nullable Object jsonOfTexts() {
    return json(false);
  }

  private @Nullable Object json(boolean typed) {
    if (content instanceof Mapping mapping) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      mapping.entries().forEach((key, value) -> object.put(key, value.json(typed)));
      return object;
    }
    if (content instanceof Sequence sequence) {
      List<@Nullable Object> array = new ArrayList<>();
      sequence.items().forEach(item -> array.add(item.json(typed)));
      return array;
    }
    if (!(content instanceof Scalar scalar)) {
      return null;
    }
    String text = scalar.text();
    if (!typed || scalar.quoted() || text.matches("0\\d+")) {
      return text;
    }
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return Boolean.valueOf(text);
    }
    if (text.matches("[-+]?\\d{1,18}")) {
      return Long.valueOf(text);
    }
    return isNumber(text) ? new BigDecimal(text) : text;
  }

  /** Notes that this value is not of the form wanted. */
  public void mustBe(String form) {
    problem(name + " cannot be " + quote(written()) + "; write " + form);
  }

  @Override
  public String toString() {
    return where();
  }

  private static boolean isNumber(String text) {
    return text.matches("[-+]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][-+]?\\d{1,3})?");
  }

  public static String quote(String text) {
    return "\"" + (text.length() > 80 ? text.substring(0, 80) + "..." : text) + "\"";
  }
}

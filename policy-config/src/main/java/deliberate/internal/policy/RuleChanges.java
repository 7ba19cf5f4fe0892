package deliberate.internal.policy;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How two policies' rules and {@code results} entries differ. One with no id is named by its
 * position, but known by its content, since removing an earlier one moves it.
 */
public record RuleChanges(List<String> added, List<String> changed, List<String> removed) {
  private record Written(String name, String identity, String text) {}

  public static RuleChanges between(Policy before, Policy after) {
    List<Written> gone = written(before);
    List<Written> fresh = written(after);
    removePairs(gone, fresh, Written::text);
    List<Written> changed = removePairs(gone, fresh, Written::identity);
    return new RuleChanges(names(fresh), names(changed), names(gone));
  }

  /** Takes out of both lists those that have a partner in the other, and returns them. */
  private static List<Written> removePairs(
      List<Written> gone, List<Written> fresh, Function<Written, String> key) {
    Map<String, List<Written>> unpaired = new HashMap<>();
    gone.forEach(
        rule -> unpaired.computeIfAbsent(key.apply(rule), unused -> new ArrayList<>()).add(rule));
    List<Written> paired = new ArrayList<>();
    for (Written rule : fresh) {
      List<Written> partners = unpaired.getOrDefault(key.apply(rule), List.of());
      if (!partners.isEmpty()) {
        gone.remove(partners.remove(0));
        paired.add(rule);
      }
    }
    paired.forEach(fresh::remove);
    return paired;
  }

  private static List<Written> written(Policy policy) {
    Object source;
    try {
      source = Json.parse(policy.source());
    } catch (JsonException e) {
      throw new IllegalStateException("a policy's source is JSON", e);
    }
    List<Written> all = new ArrayList<>();
    addAll(all, "rule-", Json.at(source, "policy", "rules"));
    addAll(all, "result-", Json.at(source, "results"));
    return all;
  }

  private static void addAll(List<Written> all, String prefix, @Nullable Object section) {
    int position = 0;
    for (Object rule : section instanceof List<?> list ? list : List.of()) {
      position++;
      Object id = Json.at(rule, Json.at(rule, "pack") == null ? "id" : "pack");
      String text = prefix + Json.write(rule);
      all.add(
          id == null
              ? new Written(prefix + position, text, text)
              : new Written(id.toString(), prefix + id, text));
    }
  }

  private static List<String> names(List<Written> rules) {
    return rules.stream().map(Written::name).toList();
  }

  /** Such as {@code added a, b}; one for each kind of change that there is. */
  public List<String> phrases() {
    List<String> phrases = new ArrayList<>();
    phrase(phrases, "added ", added);
    phrase(phrases, "changed ", changed);
    phrase(phrases, "removed ", removed);
    return phrases;
  }

  private static void phrase(List<String> phrases, String verb, List<String> names) {
    if (!names.isEmpty()) {
      phrases.add(verb + String.join(", ", names));
    }
  }
}

package deliberate.internal.tool;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The names of the parameters that a tool declares. A model can send others, so only these may
 * excuse a call.
 *
 * @param names empty if they are not known
 */
public record Parameters(List<String> names) {
  public static final Parameters UNKNOWN = new Parameters(List.of());
  private static final int MAX_NAMES = 200;
  private static final int MAX_NAME = 64;

  /** Names come from servers too, so their size is bounded. */
  public static Parameters of(Collection<?> names) {
    return names.size() > MAX_NAMES
        ? UNKNOWN
        : new Parameters(
            names.stream()
                .filter(Objects::nonNull)
                .map(Object::toString)
                .filter(name -> name.length() <= MAX_NAME)
                .toList());
  }

  /** The properties of a JSON Schema. */
  public static Parameters ofSchema(@Nullable Object schema) {
    return schema instanceof Map<?, ?> object && object.get("properties") instanceof Map<?, ?> named
        ? of(named.keySet())
        : UNKNOWN;
  }

  public boolean areKnown() {
    return !names.isEmpty();
  }

  public Parameters or(Parameters other) {
    return areKnown() ? this : other;
  }

  /** Whether the tool is known not to take this argument. */
  public boolean exclude(String argument) {
    return areKnown() && !names.contains(argument);
  }

  /** One spelling for {@code dry_run}, {@code dryRun} and {@code Dry-Run}. */
  public static String fold(String name) {
    return name.replace("_", "").replace("-", "").toLowerCase(Locale.ROOT);
  }
}

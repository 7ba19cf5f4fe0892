package deliberate.internal.capture;

import deliberate.api.Alternative;
import deliberate.internal.config.CaptureConfig;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.policy.Arguments;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The {@code capture:} section at work.
 *
 * @param askedEarlier the styles that were in force before a reload. A model goes on answering in
 *     them, and no tool of the host's must get those answers
 */
public record Capture(CaptureConfig config, Set<CaptureConfig.Style> askedEarlier) {
  /** The property that carries a deliberation in style {@code inline}. */
  public static final String PROPERTY = "_deliberation";

  /** The tool that takes one in style {@code tool}. */
  public static final String TOOL = "record_decision";

  /** Longer arguments are not parsed. */
  public static final int MAX_ARGUMENT_CHARS = 8 << 20;

  public Capture(CaptureConfig config) {
    this(config, Set.of());
  }

  public Capture changedTo(CaptureConfig next) {
    Set<CaptureConfig.Style> asked = new HashSet<>(askedEarlier);
    if (asks()) {
      asked.add(style());
    }
    return new Capture(next, Set.copyOf(asked));
  }

  /** Whether the model is asked for anything. If not, nothing of the host's may be changed. */
  public boolean asks() {
    return config.mode() != CaptureConfig.Mode.PASSIVE;
  }

  public boolean isStrict() {
    return config.mode() == CaptureConfig.Mode.STRICT;
  }

  /** Whether a call of this tool should come with a deliberation. */
  public boolean covers(String tool) {
    return asks() && config.tools().matches(tool);
  }

  public CaptureConfig.Style style() {
    return config.style();
  }

  /** Whether this is our {@code record_decision}, which is answered by us and is no fork. */
  public boolean isOurTool(String tool) {
    return (offersTool() || askedEarlier.contains(CaptureConfig.Style.TOOL)) && tool.equals(TOOL);
  }

  /** Whether models are now offered {@code record_decision}. */
  public boolean offersTool() {
    return asks() && style() == CaptureConfig.Style.TOOL;
  }

  /** Reads arguments as a model sent them. Null, {@code "null"} or blank text means none. */
  public SentArguments read(@Nullable String text) {
    if (text == null || text.isBlank()) {
      return read(new LinkedHashMap<>());
    }
    if (text.length() > MAX_ARGUMENT_CHARS) {
      return SentArguments.dropped(
          text.substring(0, 2_000) + "… [" + text.length() + " characters]",
          "they are longer than " + MAX_ARGUMENT_CHARS + " characters");
    }
    try {
      Object value = Json.parseArguments(text);
      if (value == null) {
        return new SentArguments(text, new Arguments.Values(new LinkedHashMap<>()), null, false);
      }
      Map<String, @Nullable Object> object = Json.asObject(value);
      return object == null
          ? SentArguments.unreadable(text, "they are not a JSON object")
          : read(object);
    } catch (JsonException e) {
      return SentArguments.unreadable(text, e.getMessage());
    }
  }

  /** Reads arguments that are JSON values already. The map is not changed. */
  public SentArguments read(Map<String, @Nullable Object> object) {
    if ((!asks() && askedEarlier.isEmpty()) || !object.containsKey(PROPERTY)) {
      return SentArguments.of(object);
    }
    Map<String, @Nullable Object> rest = new LinkedHashMap<>(object);
    Deliberation deliberation = deliberation(rest.remove(PROPERTY), null);
    return new SentArguments(rest, new Arguments.Values(rest), deliberation, true);
  }

  /** Reads what a model makes of the schema, leniently. Null if it gives no reasoning. */
  public static @Nullable Deliberation deliberation(
      @Nullable Object value, @Nullable String action) {
    Map<String, @Nullable Object> object = object(value);
    Object reasoning = object == null ? value : object.get("reasoning");
    if (!(reasoning instanceof String text) || text.isBlank()) {
      return null;
    }
    List<Alternative> alternatives = new ArrayList<>();
    if (object != null && object.get("alternatives") instanceof List<?> items) {
      for (Object item : items) {
        if (item instanceof String named) {
          alternatives.add(new Alternative(named, null, null));
        } else if (item instanceof Map<?, ?> option
            && option.get("action") instanceof String named) {
          String why = option.get("rejected_reason") instanceof String reason ? reason : null;
          alternatives.add(new Alternative(named, why, confidence(option.get("confidence"))));
        }
      }
    }
    Double confidence = object == null ? null : confidence(object.get("confidence"));
    return new Deliberation(action, text, alternatives, confidence);
  }

  /** An object, or one that a model sent as a JSON string. */
  public static @Nullable Map<String, @Nullable Object> object(@Nullable Object value) {
    if (value instanceof String text && text.stripLeading().startsWith("{")) {
      try {
        return Json.asObject(Json.parseArguments(text));
      } catch (JsonException prose) {
        return null;
      }
    }
    return Json.asObject(value);
  }

  /** A number outside 0 to 1 is left out: 85 may be a percentage, but nobody said so. */
  private static @Nullable Double confidence(@Nullable Object value) {
    Object read;
    try {
      read = value instanceof String quoted ? Json.parse(quoted) : value;
    } catch (JsonException prose) {
      return null;
    }
    return read instanceof Number number && number.doubleValue() >= 0 && number.doubleValue() <= 1
        ? number.doubleValue()
        : null;
  }
}

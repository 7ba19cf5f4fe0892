package deliberate.internal.redaction;

import com.google.re2j.Pattern;
import deliberate.internal.detect.Detectors.Found;
import deliberate.internal.detect.SecretKeys;
import deliberate.internal.detect.SecretScanner;
import deliberate.internal.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Redacts the parts of one record. Give it the arguments first: a value found under a secret key is
 * also taken out of later text, such as a result that echoes it.
 */
public final class Redaction {
  public static final String MARK = SecretScanner.MARK;

  private static final int SHORTEST_ECHO = 4;
  private static final int LONGEST_KEPT = 4_096;
  private static final int MAX_ECHOES = 32;

  private final SecretKeys keys;
  private final List<Pattern> patterns;
  private final PersonalData personal;
  private final List<String> echoes = new ArrayList<>(0);
  private boolean found;

  Redaction(SecretKeys keys, List<Pattern> patterns, PersonalData personal) {
    this.keys = keys;
    this.patterns = patterns;
    this.personal = personal;
  }

  /** Whether anything has been redacted so far. */
  public boolean found() {
    return found;
  }

  /** Takes over the secrets that another record's arguments showed. */
  public void learnFrom(Redaction other) {
    for (int i = 0; i < other.echoes.size(); i++) {
      String secret = other.echoes.get(i);
      if (echoes.size() < MAX_ECHOES
          && secret.length() <= LONGEST_KEPT
          && !echoes.contains(secret)) {
        echoes.add(secret);
      }
    }
  }

  public String withoutEchoes(String text) {
    String clean = text;
    for (int i = 0; i < echoes.size(); i++) {
      clean = clean.replace(echoes.get(i), MARK);
    }
    return clean;
  }

  public String text(String text) {
    return text("", text);
  }

  private String text(String field, String text) {
    String clean = withoutEchoes(text);
    for (int i = 0; i < patterns.size(); i++) {
      clean = patterns.get(i).matcher(clean).replaceAll(MARK);
    }
    clean = withoutShapes(field, clean);
    found |= !clean.equals(text);
    return clean;
  }

  private String withoutShapes(String field, String text) {
    String clean = marked(text, SecretScanner.find(text, keys));
    List<Found> values = personal.find(field, clean);
    if (!field.isEmpty()) {
      for (Found value : values) {
        keepIfKnownOnlyByName(clean.substring(value.start(), value.end()));
      }
    }
    return marked(clean, values);
  }

  /** A result can repeat it without the field's name. Half the room stays free for secrets. */
  private void keepIfKnownOnlyByName(String value) {
    if (echoes.size() < MAX_ECHOES / 2 && personal.find("", value).isEmpty()) {
      echoes.add(value);
    }
  }

  /** Returns the very same string if there is nothing to hide. */
  private static String marked(String text, List<Found> hidden) {
    if (hidden.isEmpty()) {
      return text;
    }
    StringBuilder out = new StringBuilder(text.length());
    int copied = 0;
    for (Found value : hidden) {
      out.append(text, copied, value.start()).append(MARK);
      copied = value.end();
    }
    return out.append(text, copied, text.length()).toString();
  }

  /** A JSON value redacted. The given one is not changed. */
  public @Nullable Object value(@Nullable Object value) {
    return value("", value);
  }

  private @Nullable Object value(String field, @Nullable Object value) {
    if (value instanceof String text) {
      return text(field, text);
    }
    if (value instanceof Number number) {
      return number(field, number);
    }
    if (value instanceof List<?> list) {
      return list(field, list);
    }
    Map<String, @Nullable Object> object = Json.asObject(value);
    return object == null || isPlain(object) ? value : object(object);
  }

  private Object number(String field, Number number) {
    if (!personal.mayBe(number) || personal.find(field, number.toString()).isEmpty()) {
      return number;
    }
    found = true;
    keepIfKnownOnlyByName(number.toString());
    return MARK;
  }

  /** Whether it is flat and surely holds no secret, as most arguments are. It needs no copy. */
  private boolean isPlain(Map<String, @Nullable Object> object) {
    if (!echoes.isEmpty() || !patterns.isEmpty()) {
      return false;
    }
    for (Map.Entry<String, @Nullable Object> entry : object.entrySet()) {
      String key = entry.getKey();
      Object value = entry.getValue();
      boolean plainValue =
          value instanceof String text
              ? isPlain(text)
              : value instanceof Number number && !personal.mayBe(number);
      if (!plainValue || keys.isSecret(key) || isPairValue(key) || !isPlain(key)) {
        return false;
      }
    }
    return true;
  }

  private boolean isPlain(String text) {
    return SecretScanner.isPlain(text) && !personal.mayBeIn(text);
  }

  /** Headers and environments often come as {@code [{name, value}]}. */
  private static boolean isPairValue(String key) {
    return key.equalsIgnoreCase("value");
  }

  public Map<String, @Nullable Object> object(Map<String, @Nullable Object> object) {
    Map<String, @Nullable Object> clean = new LinkedHashMap<>();
    for (Map.Entry<String, @Nullable Object> entry : object.entrySet()) {
      String key = entry.getKey();
      Object value = entry.getValue();
      String field =
          isPairValue(key) && object.getOrDefault("name", object.get("key")) instanceof String name
              ? name
              : key;
      boolean secret = keys.isSecret(key) || keys.isSecret(field);
      String shown = withoutShapes("", key);
      if (!shown.equals(key)) {
        found = true;
        shown += clean.containsKey(shown) ? " " + clean.size() : "";
      }
      clean.put(shown, secret ? hide(value) : value(field, value));
    }
    return clean;
  }

  private List<@Nullable Object> list(String field, List<?> list) {
    List<@Nullable Object> clean = new ArrayList<>(list.size());
    boolean afterSecretFlag = false;
    for (Object item : list) {
      clean.add(afterSecretFlag && item instanceof String ? hide(item) : value(field, item));
      afterSecretFlag =
          item instanceof String flag
              && flag.startsWith("--")
              && flag.indexOf('=') < 0
              && keys.isSecret(flag);
    }
    return clean;
  }

  private @Nullable Object hide(@Nullable Object value) {
    if (value == null || value instanceof Boolean || value.equals("")) {
      return value;
    }
    found = true;
    String secret = value.toString();
    if (secret.length() >= SHORTEST_ECHO && echoes.size() < MAX_ECHOES && !MARK.contains(secret)) {
      echoes.add(secret);
    }
    return MARK;
  }
}

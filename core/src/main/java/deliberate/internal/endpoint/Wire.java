package deliberate.internal.endpoint;

import deliberate.internal.capture.Capture;
import deliberate.internal.capture.Sent;
import deliberate.internal.json.Members;
import deliberate.internal.policy.Arguments;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the spellings on which JSON readers disagree. Some keep a repeated key's first value and
 * some its last; Go's matches keys in any letter case; C's end a string at NUL.
 */
public final class Wire {
  /** The longest request that is read. */
  public static final int MAX_REQUEST_BYTES = 16 << 20;

  private Wire() {}

  public static String text(byte[] bytes) throws UnreadableException {
    if (bytes.length > MAX_REQUEST_BYTES) {
      throw new UnreadableException("it is longer than " + (MAX_REQUEST_BYTES >> 20) + " MiB");
    }
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new UnreadableException("it is not UTF-8");
    }
  }

  /** Checks that this is an object, and that the keys which we read are spelled in our one way. */
  public static void checkObject(Members object, Set<String> read) throws UnreadableException {
    String fault = object.fault();
    if (fault != null || object.isArray()) {
      throw new UnreadableException(fault != null ? fault : "a JSON object was expected");
    }
    for (String key : object.keys()) {
      if (hasControl(key) || (read.contains(fold(key)) && !read.contains(key))) {
        throw new UnreadableException(
            "a key has a control character, or is one of "
                + read.stream().sorted().toList()
                + " in another letter case");
      }
    }
    if (hasTwins(object.keys())) {
      throw new UnreadableException("a key appears twice");
    }
  }

  /** The name of a tool or method that this key holds. */
  public static String name(Members object, String key) throws UnreadableException {
    if (object.value(key) instanceof String name
        && !name.isEmpty()
        && name.equals(name.strip())
        && !hasControl(name)) {
      return name;
    }
    throw new UnreadableException(
        "\"" + key + "\" must be a name, with no spaces around it and no control character");
  }

  /** Reads arguments that another program will parse again. Null text means none. */
  public static Sent arguments(@Nullable String text, Capture capture) {
    Sent sent = capture.read(text);
    return isAmbiguous(sent.recorded())
        ? new Sent(
            sent.recorded(),
            new Arguments.Unreadable("two keys differ only in letter case"),
            sent.deliberation(),
            sent.stripped())
        : sent;
  }

  /** The same arguments without their deliberation. */
  public static String stripped(String arguments) {
    return Members.of(arguments).without(Capture.PROPERTY);
  }

  private static boolean isAmbiguous(@Nullable Object value) {
    if (value instanceof Map<?, ?> object) {
      return hasTwins(object.keySet()) || object.values().stream().anyMatch(Wire::isAmbiguous);
    }
    return value instanceof List<?> items && items.stream().anyMatch(Wire::isAmbiguous);
  }

  private static boolean hasTwins(Collection<?> keys) {
    Set<String> seen = new HashSet<>();
    return !keys.stream().allMatch(key -> seen.add(fold(String.valueOf(key))));
  }

  /** By way of upper case, so that the long s meets s. */
  private static String fold(String key) {
    return key.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  private static boolean hasControl(String text) {
    return text.chars().anyMatch(Character::isISOControl);
  }
}

package deliberate.internal.endpoint;

import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.json.JsonMembers;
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
public final class UnambiguousJson {
  /** The longest request that is read. */
  public static final int MAX_REQUEST_BYTES = 16 << 20;

  private UnambiguousJson() {}

  public static String text(byte[] bytes) throws UnreadableRequestException {
    if (bytes.length > MAX_REQUEST_BYTES) {
      throw new UnreadableRequestException(
          "it is longer than " + (MAX_REQUEST_BYTES >> 20) + " MiB");
    }
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new UnreadableRequestException("it is not UTF-8");
    }
  }

  /** Checks that this is an object, and that the keys which we read are spelled in our one way. */
  public static void checkObject(JsonMembers object, Set<String> read)
      throws UnreadableRequestException {
    String fault = object.fault();
    if (fault != null || object.isArray()) {
      throw new UnreadableRequestException(fault != null ? fault : "a JSON object was expected");
    }
    for (String key : object.keys()) {
      String folded = fold(key);
      boolean misspelt = !read.contains(key) && read.stream().anyMatch(folded::equalsIgnoreCase);
      if (hasControl(key) || misspelt) {
        throw new UnreadableRequestException(
            "a key has a control character, or is one of "
                + read.stream().sorted().toList()
                + " in another letter case");
      }
    }
    if (hasTwins(object.keys())) {
      throw new UnreadableRequestException("a key appears twice");
    }
  }

  /** The name of a tool or method that this key holds. */
  public static String name(JsonMembers object, String key) throws UnreadableRequestException {
    if (object.value(key) instanceof String name
        && !name.isEmpty()
        && name.equals(name.strip())
        && !hasControl(name)) {
      return name;
    }
    throw new UnreadableRequestException(
        "\"" + key + "\" must be a name, with no spaces around it and no control character");
  }

  /** Reads arguments that another program will parse again. Null text means none. */
  public static SentArguments arguments(@Nullable String text, Capture capture) {
    SentArguments sent = capture.read(text);
    if (!isAmbiguous(sent.recorded())) {
      return sent;
    }
    Arguments unreadable = new Arguments.Unreadable("two keys differ only in letter case");
    return new SentArguments(sent.recorded(), unreadable, sent.deliberation(), sent.stripped());
  }

  /** The same arguments without their deliberation. */
  public static String stripped(String arguments) {
    return JsonMembers.of(arguments).without(Capture.PROPERTY);
  }

  private static boolean isAmbiguous(@Nullable Object value) {
    if (value instanceof Map<?, ?> object) {
      return hasTwins(object.keySet())
          || object.values().stream().anyMatch(UnambiguousJson::isAmbiguous);
    }
    return value instanceof List<?> items && items.stream().anyMatch(UnambiguousJson::isAmbiguous);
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

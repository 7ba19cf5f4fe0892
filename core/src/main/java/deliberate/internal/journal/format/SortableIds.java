package deliberate.internal.journal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Clock;
import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Ids that sort by time: a prefix, then milliseconds and 80 random bits in base 32. */
public record SortableIds(Clock clock) {
  private static final byte[] DIGITS = "0123456789abcdefghjkmnpqrstvwxyz".getBytes(ISO_8859_1);

  public String next(String prefix) {
    return next(prefix, clock.millis());
  }

  public String next(String prefix, long epochMillis) {
    int at = prefix.length() + 1;
    byte[] id = Arrays.copyOf(prefix.getBytes(ISO_8859_1), at + 26);
    id[at - 1] = '_';
    digits(id, at, 10, epochMillis);
    digits(id, at + 10, 8, ThreadLocalRandom.current().nextLong());
    digits(id, at + 18, 8, ThreadLocalRandom.current().nextLong());
    return new String(id, ISO_8859_1);
  }

  /** When the id was made, or null if it is not of this form. */
  public static @Nullable Instant timeOf(String id) {
    int at = id.length() - 26;
    if (at < 1 || id.charAt(at - 1) != '_') {
      return null;
    }
    long millis = 0;
    for (int i = at; i < at + 10; i++) {
      int digit = Arrays.binarySearch(DIGITS, (byte) id.charAt(i));
      if (digit < 0) {
        return null;
      }
      millis = millis << 5 | digit;
    }
    return Instant.ofEpochMilli(millis);
  }

  private static void digits(byte[] id, int at, int count, long bits) {
    for (int i = 0; i < count; i++) {
      id[at + i] = DIGITS[(int) (bits >>> (5 * (count - 1 - i))) & 31];
    }
  }
}

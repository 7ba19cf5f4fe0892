package deliberate.internal.journal;

import java.time.Clock;
import java.util.concurrent.ThreadLocalRandom;

/** Ids that sort by time: a prefix, then milliseconds and 80 random bits in base 32. */
public final class Ids {
  private static final String DIGITS = "0123456789abcdefghjkmnpqrstvwxyz";

  private final Clock clock;

  public Ids(Clock clock) {
    this.clock = clock;
  }

  public String next(String prefix) {
    StringBuilder id = new StringBuilder(prefix.length() + 27).append(prefix).append('_');
    digits(id, clock.millis(), 10);
    digits(id, ThreadLocalRandom.current().nextLong(), 8);
    digits(id, ThreadLocalRandom.current().nextLong(), 8);
    return id.toString();
  }

  private static void digits(StringBuilder id, long bits, int count) {
    for (int shift = 5 * (count - 1); shift >= 0; shift -= 5) {
      id.append(DIGITS.charAt((int) (bits >>> shift) & 31));
    }
  }
}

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
    int at = prefix.length() + 1;
    char[] id = new char[at + 26];
    prefix.getChars(0, at - 1, id, 0);
    id[at - 1] = '_';
    digits(id, at, 10, clock.millis());
    digits(id, at + 10, 8, ThreadLocalRandom.current().nextLong());
    digits(id, at + 18, 8, ThreadLocalRandom.current().nextLong());
    return new String(id);
  }

  private static void digits(char[] id, int at, int count, long bits) {
    for (int i = 0; i < count; i++) {
      id[at + i] = DIGITS.charAt((int) (bits >>> (5 * (count - 1 - i))) & 31);
    }
  }
}

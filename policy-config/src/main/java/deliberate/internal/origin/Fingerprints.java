package deliberate.internal.origin;

import java.util.concurrent.ThreadLocalRandom;

/** A set of texts, kept as 64-bit hashes so that the texts themselves need not be. */
final class Fingerprints {
  /** Differs in each process, so that nobody can prepare two texts with one hash. */
  private static final long SEED = ThreadLocalRandom.current().nextLong();

  private long[] slots = new long[16];
  private int size;

  /** Texts of different kinds never count as equal. */
  static long of(int kind, String text) {
    long hash = mix(SEED + kind, text.length());
    int at = 0;
    for (; at + 4 <= text.length(); at += 4) {
      long pair = text.charAt(at) | (long) text.charAt(at + 1) << 16;
      hash = mix(hash, pair | (long) text.charAt(at + 2) << 32 | (long) text.charAt(at + 3) << 48);
    }
    for (; at < text.length(); at++) {
      hash = mix(hash, text.charAt(at));
    }
    return hash == 0 ? 1 : hash;
  }

  /**
   * Both halves of the product count, so that no change to the text cancels another for every seed.
   */
  private static long mix(long hash, long value) {
    long mixed = hash ^ value;
    return mixed * 0x9E3779B97F4A7C15L ^ Math.multiplyHigh(mixed, 0x9E3779B97F4A7C15L);
  }

  boolean add(long hash) {
    int slot = slotOf(hash);
    if (slots[slot] == hash) {
      return false;
    }
    slots[slot] = hash;
    if (++size > slots.length / 4 * 3) {
      long[] old = slots;
      slots = new long[old.length * 2];
      for (long kept : old) {
        if (kept != 0) {
          slots[slotOf(kept)] = kept;
        }
      }
    }
    return true;
  }

  boolean contains(long hash) {
    return slots[slotOf(hash)] == hash;
  }

  int size() {
    return size;
  }

  private int slotOf(long hash) {
    int mask = slots.length - 1;
    int slot = (int) hash & mask;
    while (slots[slot] != 0 && slots[slot] != hash) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}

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
    long hash = SEED + kind * 0xC2B2AE3D27D4EB4FL;
    for (int i = 0; i < text.length(); i++) {
      hash = (hash ^ text.charAt(i)) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    return hash == 0 ? 1 : hash;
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

package deliberate.internal.postgres;

/** Picks the size of a test: short in CI, long under {@code scripts/soak}. */
final class Soak {
  private Soak() {}

  static int times(int usual, int soaking) {
    return Boolean.getBoolean("deliberate.soak") ? soaking : usual;
  }
}

package deliberate.internal.contract;

/** Picks the size of a test: short in CI, long under {@code scripts/soak}. */
public final class Soak {
  private Soak() {}

  public static int times(int usual, int soaking) {
    return Boolean.getBoolean("deliberate.soak") ? soaking : usual;
  }
}

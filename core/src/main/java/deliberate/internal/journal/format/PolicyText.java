package deliberate.internal.journal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.json.JsonLine;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A policy's canonical text. Records name it by its digest, and the journal keeps a copy. */
public final class PolicyText {
  /** The {@code policy} field of a call that the default allowed, kept from the first such line. */
  volatile @Nullable JsonLine allowedByDefault;

  private final Supplier<String> source;
  private volatile @Nullable String digest;

  /** {@code source} gives the same text each time. */
  public PolicyText(Supplier<String> source) {
    this.source = source;
  }

  public byte[] bytes() {
    return source.get().getBytes(UTF_8);
  }

  /** Worked out on first use, since loading SHA-256 would slow the host's start. */
  public String digest() {
    String known = digest;
    if (known == null) {
      known = Sha256.hex(bytes());
      digest = known;
    }
    return known;
  }
}

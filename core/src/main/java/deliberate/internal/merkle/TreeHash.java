package deliberate.internal.merkle;

import deliberate.internal.journal.format.Sha256;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;

/** The hash of a leaf or of a subtree. Its text is base64. */
public final class TreeHash {
  static final TreeHash EMPTY = new TreeHash(Sha256.create().digest());

  private final byte[] bytes;

  private TreeHash(byte[] bytes) {
    this.bytes = bytes;
  }

  public static TreeHash leaf(byte[] entry) {
    MessageDigest digest = Sha256.create();
    digest.update((byte) 0);
    return new TreeHash(digest.digest(entry));
  }

  static TreeHash node(TreeHash left, TreeHash right) {
    MessageDigest digest = Sha256.create();
    digest.update((byte) 1);
    digest.update(left.bytes);
    return new TreeHash(digest.digest(right.bytes));
  }

  /** The inverse of {@link #toString}; throws {@link IllegalArgumentException} for other text. */
  public static TreeHash parse(String base64) {
    // The last digit has two unused bits, which must be zero so that a hash has one spelling.
    if (!base64.matches("[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=")) {
      throw new IllegalArgumentException("a hash is not 32 bytes in base64");
    }
    return new TreeHash(Base64.getDecoder().decode(base64));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TreeHash hash && Arrays.equals(bytes, hash.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return Base64.getEncoder().encodeToString(bytes);
  }
}

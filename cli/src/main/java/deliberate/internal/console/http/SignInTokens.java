package deliberate.internal.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.journal.format.Sha256;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Secrets of 256 random bits: too many to guess, so a plain hash is enough to keep of one. */
public final class SignInTokens {
  private static final SecureRandom RANDOM = new SecureRandom();

  private SignInTokens() {}

  public static String next() {
    byte[] bits = new byte[32];
    RANDOM.nextBytes(bits);
    return HexFormat.of().formatHex(bits);
  }

  public static String hash(String token) {
    return Sha256.hex(token.getBytes(UTF_8));
  }

  /** Takes the same time wherever they differ. */
  static boolean same(String one, String other) {
    return MessageDigest.isEqual(one.getBytes(UTF_8), other.getBytes(UTF_8));
  }
}

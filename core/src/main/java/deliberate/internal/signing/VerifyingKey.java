package deliberate.internal.signing;

import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** An Ed25519 public key. */
public record VerifyingKey(PublicKey key) {
  private static final int SIGNATURE_BYTES = 64;

  /** Reads a PEM SubjectPublicKeyInfo file, or throws {@link KeyFileException}. */
  public static VerifyingKey read(Path file) {
    VerifyingKey key = fromDer(Pem.read(file, Pem.PUBLIC));
    if (key == null) {
      throw new KeyFileException(file, "the key is damaged or is not Ed25519; " + Pem.MAKE_ONE);
    }
    return key;
  }

  /** The inverse of {@link #base64}; null if the text is not a key. */
  public static @Nullable VerifyingKey fromBase64(String text) {
    byte[] der = decode(text);
    return der == null ? null : fromDer(der);
  }

  /** The DER in base64, which is also the middle line of the PEM file. */
  public String base64() {
    return Base64.getEncoder().encodeToString(key.getEncoded());
  }

  /** The 32 bytes of RFC 8032, with which the DER ends. */
  public byte[] raw() {
    byte[] der = key.getEncoded();
    return Arrays.copyOfRange(der, der.length - 32, der.length);
  }

  public String pem() {
    return Pem.write(Pem.PUBLIC, key.getEncoded());
  }

  public boolean signed(byte[] message, String base64Signature) {
    byte[] value = decode(base64Signature);
    if (value == null || value.length != SIGNATURE_BYTES) {
      return false;
    }
    try {
      Signature signature = Signature.getInstance(SigningKey.ALGORITHM);
      signature.initVerify(key);
      signature.update(message);
      return signature.verify(value);
    } catch (GeneralSecurityException e) {
      return false;
    }
  }

  private static @Nullable VerifyingKey fromDer(byte[] der) {
    try {
      return new VerifyingKey(
          KeyFactory.getInstance(SigningKey.ALGORITHM).generatePublic(new X509EncodedKeySpec(der)));
    } catch (GeneralSecurityException | IndexOutOfBoundsException e) {
      // The JDK indexes into an empty key before it checks the length.
      return null;
    }
  }

  /** Base64 has several spellings of the same bytes; only the one that we write is taken. */
  private static byte @Nullable [] decode(String text) {
    try {
      byte[] bytes = Base64.getDecoder().decode(text);
      return Base64.getEncoder().encodeToString(bytes).equals(text) ? bytes : null;
    } catch (IllegalArgumentException e) {
      return null;
    }
  }
}

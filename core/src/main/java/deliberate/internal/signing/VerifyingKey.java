package deliberate.internal.signing;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.crypto.params.Ed25519PublicKeyParameters;
import org.bouncycastle.crypto.signers.Ed25519Signer;
import org.jspecify.annotations.Nullable;

/** An Ed25519 public key. */
public final class VerifyingKey {
  /** SubjectPublicKeyInfo up to the key's 32 bytes, as RFC 8410 and OpenSSL write it. */
  private static final String DER_START = "302a300506032b6570032100";

  private static final String ED25519_OID = "1.3.101.112";
  private static final int MAX_DER_BYTES = 128;

  private final Ed25519PublicKeyParameters key;

  VerifyingKey(Ed25519PublicKeyParameters key) {
    this.key = key;
  }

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
    return Base64.getEncoder().encodeToString(der());
  }

  /** The 32 bytes of RFC 8032. */
  public byte[] raw() {
    return key.getEncoded();
  }

  public String pem() {
    return Pem.write(Pem.PUBLIC, der());
  }

  public boolean signed(byte[] message, String base64Signature) {
    byte[] value = decode(base64Signature);
    if (value == null) {
      return false;
    }
    Ed25519Signer signer = new Ed25519Signer();
    signer.init(false, key);
    signer.update(message, 0, message.length);
    return signer.verifySignature(value);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof VerifyingKey that && Arrays.equals(raw(), that.raw());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(raw());
  }

  static void requireEd25519(AlgorithmIdentifier algorithm) {
    if (!algorithm.getAlgorithm().getId().equals(ED25519_OID)) {
      throw new IllegalArgumentException("not an Ed25519 key");
    }
  }

  private byte[] der() {
    return HexFormat.of().parseHex(DER_START + HexFormat.of().formatHex(raw()));
  }

  private static @Nullable VerifyingKey fromDer(byte[] der) {
    if (der.length > MAX_DER_BYTES) {
      return null;
    }
    try {
      SubjectPublicKeyInfo info = SubjectPublicKeyInfo.getInstance(der);
      requireEd25519(info.getAlgorithm());
      return new VerifyingKey(new Ed25519PublicKeyParameters(info.getPublicKeyData().getOctets()));
    } catch (RuntimeException e) {
      // Bouncy Castle reports damaged DER with several unchecked exceptions.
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

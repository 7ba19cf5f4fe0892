package deliberate.internal.signing;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.signers.Ed25519Signer;

/** An Ed25519 private key. */
public final class SigningKey {
  /** PKCS#8 up to the key's 32 bytes, as RFC 8410 and OpenSSL write it. */
  private static final String DER_START = "302e020100300506032b657004220420";

  private final Ed25519PrivateKeyParameters key;
  private final VerifyingKey publicKey;

  private SigningKey(Ed25519PrivateKeyParameters key) {
    this.key = key;
    publicKey = new VerifyingKey(key.generatePublicKey());
  }

  public static SigningKey generate() {
    return new SigningKey(new Ed25519PrivateKeyParameters(new SecureRandom()));
  }

  /** Reads a PEM PKCS#8 file, or throws {@link KeyFileException}. */
  public static SigningKey read(Path file) {
    byte[] der = Pem.read(file, Pem.PRIVATE);
    try {
      PrivateKeyInfo info = PrivateKeyInfo.getInstance(der);
      VerifyingKey.requireEd25519(info.getPrivateKeyAlgorithm());
      byte[] seed = ASN1OctetString.getInstance(info.parsePrivateKey()).getOctets();
      return new SigningKey(new Ed25519PrivateKeyParameters(seed));
    } catch (IOException | RuntimeException e) {
      // Bouncy Castle reports damaged DER with several unchecked exceptions.
      throw new KeyFileException(file, "the key is damaged or is not Ed25519; " + Pem.MAKE_ONE);
    }
  }

  public VerifyingKey publicKey() {
    return publicKey;
  }

  public String pem() {
    HexFormat hex = HexFormat.of();
    return Pem.write(Pem.PRIVATE, hex.parseHex(DER_START + hex.formatHex(key.getEncoded())));
  }

  public byte[] sign(byte[] message) {
    Ed25519Signer signer = new Ed25519Signer();
    signer.init(true, key);
    signer.update(message, 0, message.length);
    return signer.generateSignature();
  }
}

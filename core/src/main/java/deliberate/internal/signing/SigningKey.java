package deliberate.internal.signing;

import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.interfaces.EdECPrivateKey;
import java.security.spec.NamedParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;

/** An Ed25519 private key. */
public final class SigningKey {
  static final String ALGORITHM = "Ed25519";

  private final PrivateKey key;
  private final VerifyingKey publicKey;

  private SigningKey(SecureRandom seed) {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance(ALGORITHM);
      generator.initialize(NamedParameterSpec.ED25519, seed);
      KeyPair pair = generator.generateKeyPair();
      key = pair.getPrivate();
      publicKey = new VerifyingKey(pair.getPublic());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this JVM has no Ed25519 provider", e);
    }
  }

  public static SigningKey generate() {
    return new SigningKey(new SecureRandom());
  }

  /** Reads a PEM PKCS#8 file, or throws {@link KeyFileException}. */
  public static SigningKey read(Path file) {
    byte[] der = Pem.read(file, Pem.PRIVATE);
    try {
      var key = KeyFactory.getInstance(ALGORITHM).generatePrivate(new PKCS8EncodedKeySpec(der));
      return new SigningKey(new KnownSeed(((EdECPrivateKey) key).getBytes().orElseThrow()));
    } catch (GeneralSecurityException e) {
      throw new KeyFileException(file, "the key is damaged or is not Ed25519; " + Pem.MAKE_ONE);
    }
  }

  public VerifyingKey publicKey() {
    return publicKey;
  }

  public String pem() {
    return Pem.write(Pem.PRIVATE, key.getEncoded());
  }

  public byte[] sign(byte[] message) {
    try {
      Signature signature = Signature.getInstance(ALGORITHM);
      signature.initSign(key);
      signature.update(message);
      return signature.sign();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Ed25519 signing failed", e);
    }
  }

  /**
   * The JDK derives a public key only while generating a pair. An Ed25519 private key is just the
   * random bytes that generation drew, so handing those back gives the same pair.
   */
  private static final class KnownSeed extends SecureRandom {
    private final byte[] seed;

    KnownSeed(byte[] seed) {
      this.seed = seed;
    }

    @Override
    public void nextBytes(byte[] bytes) {
      System.arraycopy(seed, 0, bytes, 0, bytes.length);
    }
  }
}

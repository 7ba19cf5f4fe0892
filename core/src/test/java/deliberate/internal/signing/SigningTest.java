package deliberate.internal.signing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SigningTest {
  @TempDir Path dir;

  @Test
  void keysFromOpenSslAreReadAndWrittenBackUnchanged() throws Exception {
    openssl("genpkey -algorithm ed25519 -out a.key");
    openssl("pkey -in a.key -pubout -out a.pub");
    SigningKey key = SigningKey.read(dir.resolve("a.key"));
    assertThat(dir.resolve("a.key")).hasContent(key.pem());
    assertThat(dir.resolve("a.pub")).hasContent(key.publicKey().pem());
    assertThat(VerifyingKey.read(dir.resolve("a.pub"))).isEqualTo(key.publicKey());
  }

  @Test
  void aSignatureHasTheSameBytesAsOpenSslsOwn() throws Exception {
    openssl("genpkey -algorithm ed25519 -out a.key");
    byte[] message = "é".repeat(100).getBytes(UTF_8);
    Files.write(dir.resolve("message"), message);
    openssl("pkeyutl -sign -inkey a.key -rawin -in message -out signature");
    assertThat(dir.resolve("signature"))
        .hasBinaryContent(SigningKey.read(dir.resolve("a.key")).sign(message));
  }

  @Test
  void aKeySavedWithAMarkAndCrlfIsTheSameKey() throws Exception {
    SigningKey key = SigningKey.generate();
    Path file = Files.writeString(dir.resolve("k"), "\uFEFF" + key.pem().replace("\n", " \r\n"));
    assertThat(SigningKey.read(file).publicKey()).isEqualTo(key.publicKey());
  }

  @Test
  void anUnusableKeyIsRefusedWithItsCause() throws Exception {
    openssl("genpkey -algorithm ed448 -out other.key");
    openssl("genpkey -algorithm ed25519 -aes256 -pass pass:secret -out locked.key");
    SigningKey key = SigningKey.generate();
    Path secret = Files.writeString(dir.resolve("a.key"), key.pem());
    Path open = Files.writeString(dir.resolve("a.pub"), key.publicKey().pem());
    assertThatThrownBy(() -> SigningKey.read(dir.resolve("other.key")))
        .hasMessageContainingAll("other.key", "not Ed25519");
    assertThatThrownBy(() -> SigningKey.read(dir.resolve("locked.key")))
        .hasMessageContaining("encrypted");
    assertThatThrownBy(() -> SigningKey.read(open)).hasMessageContaining("this is a public key");
    assertThatThrownBy(() -> VerifyingKey.read(secret))
        .hasMessageContaining("this is a private key");
  }

  @Test
  void noChangedByteOfASignedLinePasses() {
    SigningKey key = SigningKey.generate();
    byte[] line = SealSignature.sign("{\"task\":\"é\"}", key).getBytes(UTF_8);
    assertThat(SealSignature.signer(line)).isEqualTo(key.publicKey());
    for (int i = 0; i < line.length; i++) {
      // Adding one to the last base64 digit changes only its unused bits.
      byte[] changed = line.clone();
      changed[i]++;
      assertThat(SealSignature.signer(changed)).as("byte %d", i).isNull();
    }
  }

  private void openssl(String arguments) throws Exception {
    Process process =
        new ProcessBuilder(("openssl " + arguments).split(" ")).directory(dir.toFile()).start();
    assertThat(process.waitFor()).isZero();
  }
}

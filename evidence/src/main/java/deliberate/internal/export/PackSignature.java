package deliberate.internal.export;

import deliberate.internal.json.Json;
import deliberate.internal.signing.SigningKey;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** {@code signature.json}. The manifest repeats its key and id, so the signature covers those. */
record PackSignature(@Nullable String keyId, String publicKey, String value) {
  static final String FILE = "signature.json";

  static PackSignature of(byte[] checksums, SigningKey key, @Nullable String keyId) {
    return new PackSignature(
        keyId, key.publicKey().base64(), Base64.getEncoder().encodeToString(key.sign(checksums)));
  }

  String text() {
    return "{\n  \"version\": 1,\n  \"algorithm\": \"ed25519\",\n"
        + ("  \"signed_file\": \"" + Checksums.FILE + "\",\n")
        + (keyId == null ? "" : "  \"key_id\": " + Json.write(keyId) + ",\n")
        + ("  \"public_key\": " + Json.write(publicKey) + ",\n")
        + ("  \"signature\": " + Json.write(value) + "\n}\n");
  }
}

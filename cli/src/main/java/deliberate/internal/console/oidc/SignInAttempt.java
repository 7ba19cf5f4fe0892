package deliberate.internal.console.oidc;

import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredFields;
import java.time.Instant;

/**
 * What a browser keeps while it is away at the provider.
 *
 * @param verifier the PKCE secret
 * @param next the page to open afterwards
 */
public record SignInAttempt(
    String state, String nonce, String verifier, String next, Instant ends) {
  public static SignInAttempt begin(String next, Instant ends) {
    return new SignInAttempt(
        StoreKey.randomHex(16), StoreKey.randomHex(16), StoreKey.randomHex(32), next, ends);
  }

  public static SignInAttempt read(StoredFields fields) {
    return new SignInAttempt(
        fields.text("state"),
        fields.text("nonce"),
        fields.text("verifier"),
        fields.text("next"),
        fields.time("ends"));
  }

  public String document() {
    return StoredFields.document(
        "state", state,
        "nonce", nonce,
        "verifier", verifier,
        "next", next,
        "ends", ends.toEpochMilli());
  }
}

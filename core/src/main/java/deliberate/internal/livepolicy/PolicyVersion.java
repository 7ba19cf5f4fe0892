package deliberate.internal.livepolicy;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.json.Json;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.store.StoredFields;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * One published policy.
 *
 * @param number counted over all scopes, so that it only rises
 * @param text empty for one that ends a shadow, or gives a service back to the policy for all
 * @param previous the number of its scope's version before it, or 0
 */
public record PolicyVersion(
    long number, Scope scope, String text, @Nullable String signature, long previous, Note note) {

  /**
   * Whom a version is for, and how. A later version replaces one of the same scope.
   *
   * @param service null for every service that has no version of its own
   */
  public record Scope(@Nullable String service, boolean isShadow) {
    /** Such as {@code for billing, as a shadow}. */
    @Override
    public String toString() {
      return "for "
          + (service == null ? "every service" : service)
          + (isShadow ? ", as a shadow" : "");
    }

    public Scope enforced() {
      return new Scope(service, false);
    }

    public Scope shadow() {
      return new Scope(service, true);
    }

    static Scope read(StoredFields stored) {
      return new Scope(stored.optionalText("service"), stored.flag("shadow"));
    }
  }

  /**
   * What the publisher says of it. No signature covers this, and no process goes by it.
   *
   * @param digest by which records will name it
   * @param restores the number of the version whose text a rollback took, or 0
   */
  public record Note(
      String by, Instant at, @Nullable String reason, @Nullable String digest, long restores) {}

  public boolean isEmpty() {
    return text.isEmpty();
  }

  /** Its name in messages, in place of a file's. */
  public String title() {
    return "policy version " + number;
  }

  PolicyVersion signedWith(SigningKey key) {
    String value = Base64.getEncoder().encodeToString(key.sign(signed()));
    return new PolicyVersion(number, scope, text, value, previous, note);
  }

  public boolean isSignedBy(VerifyingKey key) {
    return signature != null && key.signed(signed(), signature);
  }

  private byte[] signed() {
    return Json.write(
            Arrays.asList(
                "deliberate policy version", number, scope.service(), scope.isShadow(), text))
        .getBytes(UTF_8);
  }

  String toJson() {
    return StoredFields.document(
        "number", number,
        "service", scope.service(),
        "shadow", scope.isShadow(),
        "text", text,
        "signature", signature,
        "previous", previous,
        "by", note.by(),
        "at", note.at().toEpochMilli(),
        "reason", note.reason(),
        "digest", note.digest(),
        "restores", note.restores());
  }

  static PolicyVersion parse(String key, String json) {
    StoredFields stored = StoredFields.parse(key, json);
    return new PolicyVersion(
        stored.number("number"),
        Scope.read(stored),
        stored.text("text"),
        stored.optionalText("signature"),
        stored.number("previous"),
        new Note(
            stored.text("by"),
            stored.time("at"),
            stored.optionalText("reason"),
            stored.optionalText("digest"),
            stored.number("restores")));
  }
}

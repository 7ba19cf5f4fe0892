package deliberate.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * The keys that name and encrypt documents. At first they are derived from {@code store.key}. Once
 * that has been changed they are kept in the store, encrypted under it.
 *
 * @param sealing newest first; the older ones only open what they sealed
 * @param isExposed whether an earlier {@code store.key} leads to the newest sealing key
 */
record WorkingKeys(SecretKeySpec naming, List<SecretKeySpec> sealing, boolean isExposed) {
  static final String CHECK = "key/check";
  static final String GENERATED = "key/generated";

  static WorkingKeys derivedFrom(String secret) {
    return new WorkingKeys(
        new SecretKeySpec(derive(secret, "naming"), "HmacSHA256"),
        List.of(new SecretKeySpec(derive(secret, "sealing"), "AES")),
        false);
  }

  /** The document of a store whose key has never been changed. */
  static String firstCheck(String secret) {
    return StoredFields.document("check", hex(derive(secret, "check")));
  }

  /** Null unless the secret is the store's key. */
  static @Nullable WorkingKeys open(String document, String secret) {
    StoredFields stored = StoredFields.parse(CHECK, document);
    if (stored.text("check").equals(hex(derive(secret, "check")))) {
      return derivedFrom(secret);
    } else if (!stored.text("check").equals(hex(derive(secret, "wrapping check")))) {
      return null;
    }
    byte[] json = new Encryption().open(wrapping(secret), CHECK, stored.text("keys"));
    if (json == null) {
      throw new StoreException.Damaged(CHECK, "it does not open under the store's key");
    }
    StoredFields keys = StoredFields.parse(CHECK, new String(json, UTF_8));
    return new WorkingKeys(
        new SecretKeySpec(HexFormat.of().parseHex(keys.text("naming")), "HmacSHA256"),
        keys.texts("sealing").stream().map(WorkingKeys::aes).toList(),
        keys.flag("exposed"));
  }

  /** How many sealing keys the store has had. Anyone can read this. */
  static long generation(String document) {
    Long generation = StoredFields.parse(CHECK, document).optional("generation", Long.class);
    return generation == null ? 1 : generation;
  }

  /** Its check is not {@link #firstCheck}'s, so release 0.1.0 refuses it and derives no keys. */
  String wrappedUnder(String secret) {
    String keys =
        StoredFields.document(
            "naming", hex(naming.getEncoded()),
            "sealing", sealing.stream().map(key -> hex(key.getEncoded())).toList(),
            "exposed", isExposed);
    return StoredFields.document(
        "check", hex(derive(secret, "wrapping check")),
        "generation", sealing.size(),
        "keys", new Encryption().seal(wrapping(secret), CHECK, keys.getBytes(UTF_8)));
  }

  WorkingKeys exposed() {
    return new WorkingKeys(naming, sealing, true);
  }

  WorkingKeys withFreshSealing() {
    Stream<SecretKeySpec> fresh = Stream.of(aes(StoreKey.randomHex(32)));
    return new WorkingKeys(naming, Stream.concat(fresh, sealing.stream()).toList(), false);
  }

  private static SecretKeySpec wrapping(String secret) {
    return new SecretKeySpec(derive(secret, "wrapping"), "AES");
  }

  private static SecretKeySpec aes(String hex) {
    return new SecretKeySpec(HexFormat.of().parseHex(hex), "AES");
  }

  private static String hex(byte[] bytes) {
    return HexFormat.of().formatHex(bytes);
  }

  private static byte[] derive(String secret, String purpose) {
    return StoreKey.hmac(secret.getBytes(UTF_8), ("deliberate store 1 " + purpose).getBytes(UTF_8));
  }
}

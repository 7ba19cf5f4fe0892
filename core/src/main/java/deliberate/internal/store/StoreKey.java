package deliberate.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.json.Json;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Keeps real values out of the store: names are HMAC-SHA256 and contents are AES-256-GCM. */
public final class StoreKey {
  private static final String CHECK = "key/check";
  private static final String GENERATED = "key/generated";
  private static final int NONCE_BYTES = 12;

  private final Store store;
  private final @Nullable String configured;
  private volatile @Nullable Keys keys;

  /**
   * Setting up a cipher or a hash takes longer than using it on an event, so each is used again.
   */
  private final Queue<Cipher> spareCiphers = new ArrayBlockingQueue<>(16);

  private final Queue<Mac> spareMacs = new ArrayBlockingQueue<>(16);

  private record Keys(SecretKeySpec naming, SecretKeySpec sealing) {}

  private static final class Entropy {
    static final SecureRandom SOURCE = new SecureRandom();
  }

  /** With no configured key, one is generated on first use and kept in the store itself. */
  public StoreKey(Store store, @Nullable String configured) {
    this.store = store;
    this.configured = configured;
  }

  /** Whether the store has a key. Until it has, it holds no approval, history or decision. */
  public boolean isClaimed() {
    return store.get(CHECK) != null;
  }

  /** Throws {@link StoreException.Misconfigured} if the store was written under another key. */
  public void checkIfUsed() {
    if (isClaimed()) {
      claim();
    }
  }

  /**
   * Checks the key, and makes it the store's if that has none. This takes a transaction the first
   * time, so it must come before any transaction that names or seals.
   */
  public void claim() {
    keys();
  }

  /** A document name that stands for these JSON values and does not reveal them. */
  public String name(@Nullable Object... parts) {
    // Chars, not UTF-8, which would give all lone surrogates one spelling.
    String json = Json.write(Arrays.asList(parts));
    ByteBuffer bytes = ByteBuffer.allocate(json.length() * 2);
    bytes.asCharBuffer().put(json);
    Mac spare = spareMacs.poll();
    Mac mac = spare != null ? spare : mac(keys().naming());
    String name = HexFormat.of().formatHex(mac.doFinal(bytes.array()));
    spareMacs.offer(mac);
    return name;
  }

  /** The names by which an erasure finds what is about these; either may be absent. */
  public Set<String> subjects(@Nullable String conversation, @Nullable String principal) {
    Set<String> names = new HashSet<>();
    if (conversation != null) {
      names.add(name("conversation", conversation));
    }
    if (principal != null) {
      names.add(name("principal", principal));
    }
    return names;
  }

  /** Encrypts text so that it opens only in the same {@code place}. */
  public String seal(String place, String text) {
    return seal(place, text.getBytes(UTF_8));
  }

  public String seal(String place, byte[] content) {
    byte[] nonce = random(NONCE_BYTES);
    try {
      byte[] sealed = crypt(Cipher.ENCRYPT_MODE, nonce, place, content);
      return Base64.getEncoder()
          .encodeToString(
              ByteBuffer.allocate(NONCE_BYTES + sealed.length).put(nonce).put(sealed).array());
    } catch (GeneralSecurityException e) {
      throw new StoreException("this JVM cannot encrypt with AES-GCM: " + e, e);
    }
  }

  public String open(String place, String sealed) {
    return new String(openBytes(place, sealed), UTF_8);
  }

  public byte[] openBytes(String place, String sealed) {
    try {
      byte[] bytes = Base64.getDecoder().decode(sealed);
      byte[] content = Arrays.copyOfRange(bytes, NONCE_BYTES, bytes.length);
      return crypt(Cipher.DECRYPT_MODE, Arrays.copyOf(bytes, NONCE_BYTES), place, content);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new StoreException.Damaged(place, "it does not open under the store's key");
    }
  }

  public static String randomHex(int bytes) {
    return HexFormat.of().formatHex(random(bytes));
  }

  public static byte[] hmac(byte[] secret, byte[] message) {
    return mac(new SecretKeySpec(secret, "HmacSHA256")).doFinal(message);
  }

  private static Mac mac(SecretKeySpec key) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(key);
      return mac;
    } catch (GeneralSecurityException e) {
      throw new StoreException("this JVM cannot compute HMAC-SHA256: " + e, e);
    }
  }

  private static byte[] random(int length) {
    byte[] bytes = new byte[length];
    Entropy.SOURCE.nextBytes(bytes);
    return bytes;
  }

  private byte[] crypt(int mode, byte[] nonce, String place, byte[] content)
      throws GeneralSecurityException {
    Cipher spare = spareCiphers.poll();
    Cipher cipher = spare != null ? spare : Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, keys().sealing(), new GCMParameterSpec(128, nonce));
    cipher.updateAAD(place.getBytes(UTF_8));
    byte[] result = cipher.doFinal(content);
    spareCiphers.offer(cipher);
    return result;
  }

  private Keys keys() {
    Keys known = keys;
    if (known == null) {
      String secret = store.transact(this::agree);
      known =
          new Keys(
              new SecretKeySpec(derive(secret, "naming"), "HmacSHA256"),
              new SecretKeySpec(derive(secret, "sealing"), "AES"));
      keys = known;
    }
    return known;
  }

  private String agree(Transaction transaction) {
    transaction.makeDurable();
    String stored = transaction.get(CHECK);
    String secret = configured == null ? generated(transaction) : configured;
    String check = HexFormat.of().formatHex(derive(secret, "check"));
    if (stored == null) {
      transaction.put(CHECK, StoredFields.document("check", check), null);
    } else if (!StoredFields.parse(CHECK, stored).text("check").equals(check)) {
      throw new StoreException.Misconfigured(
          "store.key is not the key that this store was written under;"
              + " give every process that shares the store the same key");
    }
    return secret;
  }

  private static String generated(Transaction transaction) {
    String stored = transaction.get(GENERATED);
    if (stored != null) {
      return StoredFields.parse(GENERATED, stored).text("key");
    }
    String secret = randomHex(32);
    transaction.put(GENERATED, StoredFields.document("key", secret), null);
    return secret;
  }

  private static byte[] derive(String secret, String purpose) {
    return hmac(secret.getBytes(UTF_8), ("deliberate store 1 " + purpose).getBytes(UTF_8));
  }
}

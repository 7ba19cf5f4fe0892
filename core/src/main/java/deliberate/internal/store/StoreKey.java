package deliberate.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.json.Json;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Consumer;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Keeps real values out of the store: names are HMAC-SHA256 and contents are AES-256-GCM. */
public final class StoreKey {
  /** How often a process that stays up calls {@link #refresh}. */
  public static final long REFRESH_MILLIS = 1_000;

  private static final String CHANGED =
      "store.key has been changed; restart this process with the new key";

  private final Store store;
  private final @Nullable String configured;
  private final Encryption encryption = new Encryption();
  private volatile @Nullable Claim claim;

  /** Setting up a hash takes longer than using it on an event, so each is used again. */
  private final Queue<Mac> spareMacs = new ArrayBlockingQueue<>(16);

  /**
   * What this process knows of the keys.
   *
   * @param document from which it learned that
   * @param isBehind whether the store has a sealing key that this process cannot get
   */
  private record Claim(String secret, String document, WorkingKeys keys, boolean isBehind) {}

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
    return store.get(WorkingKeys.CHECK) != null;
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
    claimed();
  }

  /** A document name that stands for these JSON values and does not reveal them. */
  public String name(@Nullable Object... parts) {
    // Chars, not UTF-8, which would give all lone surrogates one spelling.
    String json = Json.write(Arrays.asList(parts));
    ByteBuffer bytes = ByteBuffer.allocate(json.length() * 2);
    bytes.asCharBuffer().put(json);
    Mac spare = spareMacs.poll();
    Mac mac = spare != null ? spare : mac(claimed().keys().naming());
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
    Claim known = claimed();
    if (known.isBehind()) {
      throw new StoreException.Misconfigured(CHANGED);
    }
    return encryption.seal(known.keys().sealing().get(0), place, content);
  }

  /** The same content under the newest key. What is under that already is returned as it is. */
  public String reseal(String place, String sealed) {
    boolean isNewest = encryption.open(claimed().keys().sealing().get(0), place, sealed) != null;
    return isNewest ? sealed : seal(place, openBytes(place, sealed));
  }

  public String open(String place, String sealed) {
    return new String(openBytes(place, sealed), UTF_8);
  }

  public byte[] openBytes(String place, String sealed) {
    byte[] content = openIfKnown(place, sealed);
    if (content == null) {
      refresh(warning -> {});
      content = openIfKnown(place, sealed);
    }
    if (content == null) {
      throw claimed().isBehind()
          ? new StoreException.Misconfigured(CHANGED)
          : new StoreException.Damaged(place, "it does not open under the store's key");
    }
    return content;
  }

  /** Learns of a change that {@link KeyChange} has made since the key was claimed. */
  public void refresh(Consumer<String> warnings) {
    Claim known = claim;
    String document = known == null ? null : store.get(WorkingKeys.CHECK);
    if (known == null || document == null || document.equals(known.document())) {
      return;
    }
    WorkingKeys keys = WorkingKeys.open(document, known.secret());
    if (keys == null) {
      warnings.accept(CHANGED);
    }
    boolean isBehind =
        keys == null && WorkingKeys.generation(document) > known.keys().sealing().size();
    claim = new Claim(known.secret(), document, keys == null ? known.keys() : keys, isBehind);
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

  static byte[] random(int length) {
    byte[] bytes = new byte[length];
    Entropy.SOURCE.nextBytes(bytes);
    return bytes;
  }

  private byte @Nullable [] openIfKnown(String place, String sealed) {
    for (SecretKeySpec key : claimed().keys().sealing()) {
      byte[] content = encryption.open(key, place, sealed);
      if (content != null) {
        return content;
      }
    }
    return null;
  }

  private Claim claimed() {
    Claim known = claim;
    if (known == null) {
      known = store.transact(this::agree);
      claim = known;
    }
    return known;
  }

  private Claim agree(Transaction transaction) {
    transaction.makeDurable();
    String document = transaction.get(WorkingKeys.CHECK);
    String secret = configured == null ? generated(transaction) : configured;
    if (document == null) {
      document = WorkingKeys.firstCheck(secret);
      transaction.put(WorkingKeys.CHECK, document, null);
    }
    WorkingKeys keys = WorkingKeys.open(document, secret);
    if (keys == null) {
      throw new StoreException.Misconfigured(
          "store.key is not the key that this store was written under;"
              + " give every process that shares the store the same key,"
              + " or change it with `deliberate store rekey`");
    }
    return new Claim(secret, document, keys, false);
  }

  /** Makes one if the store has none. */
  static String generated(Transaction transaction) {
    String stored = transaction.get(WorkingKeys.GENERATED);
    if (stored != null) {
      return StoredFields.parse(WorkingKeys.GENERATED, stored).text("key");
    }
    String secret = randomHex(32);
    transaction.put(WorkingKeys.GENERATED, StoredFields.document("key", secret), null);
    return secret;
  }
}

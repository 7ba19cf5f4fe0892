package deliberate.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.journal.format.Sha256;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredFields;
import deliberate.internal.store.Transaction;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One document for each browser that is signed in. A cookie names its user's folder and holds a
 * secret, of which the store has only the hash.
 */
public record SessionStore(Store store, StoreKey key, InstantSource clock) {
  private static final int MAX_PER_USER = 20;
  private static final Pattern COOKIE = Pattern.compile("([0-9a-f]{32})[0-9a-f]{64}");

  /** A session that has not ended. Its {@code content} is the console's own. */
  public record Entry(String place, Instant ends, String content) {
    private String document() {
      return StoredFields.document("ends", ends.toEpochMilli(), "content", content);
    }
  }

  /**
   * Returns the new session's cookie. A user who has too many loses those that end first.
   *
   * @param content makes what to store, given the session's place
   */
  public String begin(String user, Instant ends, UnaryOperator<String> content) {
    String owner = ownerOf(user);
    String cookie = owner + StoreKey.randomHex(32);
    String place = folder(owner) + "/" + hash(cookie);
    String document = new Entry(place, ends, content.apply(place)).document();
    List<String> surplus = stored(owner).skip(MAX_PER_USER - 1).map(Entry::place).toList();
    store.update(
        transaction -> {
          surplus.forEach(transaction::delete);
          transaction.put(place, document, ends);
        });
    return cookie;
  }

  public @Nullable Entry find(String cookie) {
    String place = placeOf(cookie);
    return place == null ? null : at(place);
  }

  public @Nullable Entry at(String place) {
    String stored = store.get(place);
    Entry entry = stored == null ? null : parse(place, stored);
    return entry != null && isOpen(entry) ? entry : null;
  }

  /** A user's sessions, the one that ends last first. */
  public List<Entry> of(String user) {
    return stored(ownerOf(user)).filter(this::isOpen).toList();
  }

  /** Null, with nothing changed, if the session has changed or ended since it was seen. */
  public @Nullable Entry replace(Entry seen, String content) {
    Entry next = new Entry(seen.place(), seen.ends(), content);
    var change = new Transaction.Change(next.document(), next.ends());
    return store.changeIf(seen.place(), seen.document(), Map.of(seen.place(), change))
        ? next
        : null;
  }

  public void end(String cookie) {
    String place = placeOf(cookie);
    if (place != null) {
      endAt(place);
    }
  }

  public void endAt(String place) {
    store.update(
        transaction -> {
          transaction.makeDurable();
          // Reading takes the lock, so that no replacement brings the session back.
          if (transaction.get(place) != null) {
            transaction.delete(place);
          }
        });
  }

  /** Encrypts text under the store's key, for one purpose. */
  public String seal(String purpose, String text) {
    return key.seal(purpose, text);
  }

  /** Null unless it was sealed for this purpose. */
  public @Nullable StoredFields open(String purpose, String sealed) {
    try {
      return StoredFields.parse(purpose, key.open(purpose, sealed));
    } catch (StoreException.Damaged e) {
      return null;
    }
  }

  private boolean isOpen(Entry entry) {
    return clock.instant().isBefore(entry.ends());
  }

  private Stream<Entry> stored(String owner) {
    return store.list(folder(owner), Integer.MAX_VALUE).entrySet().stream()
        .map(stored -> parse(folder(owner) + "/" + stored.getKey(), stored.getValue()))
        .sorted(Comparator.comparing(Entry::ends).reversed());
  }

  private static String ownerOf(String user) {
    return hash(user).substring(0, 32);
  }

  /** A damaged session has ended, so that its user can sign in again. */
  private static Entry parse(String place, String stored) {
    try {
      StoredFields fields = StoredFields.parse(place, stored);
      return new Entry(place, fields.time("ends"), fields.text("content"));
    } catch (StoreException.Damaged e) {
      return new Entry(place, Instant.EPOCH, "");
    }
  }

  private static @Nullable String placeOf(String cookie) {
    Matcher match = COOKIE.matcher(cookie);
    return match.matches() ? folder(match.group(1)) + "/" + hash(cookie) : null;
  }

  private static String folder(String owner) {
    return "sessions/" + owner;
  }

  private static String hash(String text) {
    return Sha256.hex(text.getBytes(UTF_8));
  }
}

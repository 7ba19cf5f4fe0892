package deliberate.internal.masked;

import deliberate.internal.erasure.ErasedValue;
import deliberate.internal.limit.LimitCharges;
import deliberate.internal.mask.MaskedValue;
import deliberate.internal.mask.Placeholders;
import deliberate.internal.store.ErasureRequest;
import deliberate.internal.store.FolderRewrite;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredFields;
import deliberate.internal.store.Transaction;
import deliberate.internal.store.Transaction.Change;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values behind placeholders, each encrypted in a document of its own. A placeholder is a keyed
 * hash of its owner and value, so replicas agree on it without asking each other. No value is kept
 * in memory.
 */
public final class MaskedValues {
  private static final String FOLDER = "masked";

  /** Each takes about 200 bytes. */
  private static final int MAX_REMEMBERED = 10_000;

  /** A value that is seen again after this long is written again, so that it is kept longer. */
  private static final Duration RENEW_AFTER = Duration.ofHours(1);

  private final Store store;
  private final StoreKey key;
  private final Clock clock;

  /** The documents that this process wrote lately. */
  private final Map<String, Written> written = new LinkedHashMap<>(16, 0.75f, true);

  private record Written(Instant at, Set<String> keys) {}

  public MaskedValues(Store store, StoreKey key, Clock clock) {
    this.store = store;
    this.key = key;
    this.clock = clock;
  }

  public String placeholder(MaskOwner owner, String kind, String value) {
    return Placeholders.of(
        kind,
        key.name(
            "placeholder",
            owner.tenant(),
            owner.principal(),
            owner.conversation(),
            owner.run(),
            value));
  }

  /** Stores those that are new, in one write. */
  public void keep(MaskOwner owner, Map<String, MaskedValue> byPlaceholder) {
    Instant now = clock.instant();
    String prefix = prefix(owner);
    Map<String, MaskedValue> fresh = new LinkedHashMap<>();
    byPlaceholder.forEach(
        (placeholder, value) -> {
          String name = name(prefix, placeholder);
          if (!isWritten(name, value, now)) {
            fresh.put(name, value);
          }
        });
    if (fresh.isEmpty()) {
      return;
    }
    List<String> about = List.copyOf(key.subjects(owner.conversation(), owner.principal()));
    Map<String, Change> changes = new LinkedHashMap<>();
    fresh.forEach((name, value) -> changes.put(name, change(name, value, about, now)));
    if (!store.changeIf(changes.keySet().iterator().next(), null, changes)) {
      store.update(transaction -> merge(transaction, fresh, about, now));
    }
    fresh.forEach((name, value) -> noteWritten(name, new Written(now, value.keys())));
  }

  /** Null unless this owner was given the placeholder, and its value is still kept. */
  public @Nullable MaskedValue find(MaskOwner owner, String placeholder) {
    if (owner.isShared() || !Placeholders.isWellFormed(placeholder)) {
      return null;
    }
    String name = name(prefix(owner), placeholder);
    String stored = store.get(name);
    if (stored == null) {
      // It may have been pruned, and must be stored anew if a tool returns it again.
      synchronized (this) {
        written.remove(name);
      }
      return null;
    }
    return open(name, stored);
  }

  /** Erases the values that are asked for, and returns how many. */
  public long erase(ErasureRequest erasure) {
    Set<String> about = key.subjects(erasure.conversation(), erasure.principal());
    List<String> taken = new ArrayList<>();
    store.forEachAbout(
        FOLDER,
        about,
        (name, stored) -> {
          StoredFields fields = StoredFields.parse(FOLDER + "/" + name, stored);
          if (fields.texts("about").containsAll(about) && erasure.isOld(fields.time("written"))) {
            taken.add(FOLDER + "/" + name);
          }
        });
    for (String name : erasure.dryRun() ? List.<String>of() : taken) {
      store.update(
          transaction -> {
            transaction.makeDurable();
            transaction.delete(name);
          });
    }
    return taken.size();
  }

  /** Deletes each that holds the value, and returns how many. */
  public long erase(ErasedValue value, boolean dryRun) {
    FolderRewrite.Edit edit =
        (name, stored) -> value.isIn(open(name, stored).text()) ? new Change(null, null) : null;
    return FolderRewrite.apply(store, FOLDER, dryRun, edit).size();
  }

  /** Encrypts each under the newest key, and returns how many were not. */
  public long reseal() {
    FolderRewrite.Edit edit =
        (name, stored) -> {
          StoredFields fields = StoredFields.parse(name, stored);
          String sealed = key.reseal(name, fields.text("value"));
          return sealed.equals(fields.text("value"))
              ? null
              : document(sealed, fields.texts("about"), fields.time("written"));
        };
    return FolderRewrite.apply(store, FOLDER, false, edit).size();
  }

  /** For values that another process, or another key, has stored already. */
  private void merge(
      Transaction transaction, Map<String, MaskedValue> values, List<String> about, Instant now) {
    values.forEach(
        (name, value) -> {
          String stored = transaction.get(name);
          MaskedValue merged = stored == null ? value : value.alsoUnder(open(name, stored).keys());
          transaction.changes().put(name, change(name, merged, about, now));
        });
  }

  private Change change(String name, MaskedValue value, List<String> about, Instant now) {
    String content =
        StoredFields.document(
            "kind", value.kind(), "text", value.text(), "keys", List.copyOf(value.keys()));
    return document(key.seal(name, content), about, now);
  }

  private static Change document(String sealed, List<String> about, Instant written) {
    return new Change(
        StoredFields.document("about", about, "written", written.toEpochMilli(), "value", sealed),
        written.plus(LimitCharges.CONVERSATION_LIFE));
  }

  private MaskedValue open(String name, String stored) {
    StoredFields value =
        StoredFields.parse(name, key.open(name, StoredFields.parse(name, stored).text("value")));
    return new MaskedValue(value.text("kind"), value.text("text"), Set.copyOf(value.texts("keys")));
  }

  /** One owner's documents differ only after a hyphen, and so share a lock. */
  private String prefix(MaskOwner owner) {
    String digest =
        key.name(FOLDER, owner.tenant(), owner.principal(), owner.conversation(), owner.run());
    return FOLDER + "/" + digest.substring(0, 32) + "-";
  }

  private static String name(String prefix, String placeholder) {
    return prefix + placeholder.substring(1, placeholder.length() - 1).replace('-', '_');
  }

  private synchronized boolean isWritten(String name, MaskedValue value, Instant now) {
    Written last = written.get(name);
    return last != null
        && last.at().plus(RENEW_AFTER).isAfter(now)
        && last.keys().containsAll(value.keys());
  }

  private synchronized void noteWritten(String name, Written how) {
    written.put(name, how);
    if (written.size() > MAX_REMEMBERED) {
      written.remove(written.keySet().iterator().next());
    }
  }
}

package deliberate.internal.store;

import deliberate.internal.link.Documents;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A library's own collection. Its keys and values may hold anything, so neither is in clear. */
public record EncryptedDocuments(Store store, StoreKey storeKey, String collection)
    implements Documents {

  @Override
  public Optional<String> get(String key) {
    String place = place(key);
    return Optional.ofNullable(value(place, store.get(place)));
  }

  @Override
  public boolean putIfAbsent(String key, String value) {
    return swap(key, null, value);
  }

  @Override
  public boolean replace(String key, String expected, String value) {
    return swap(key, Objects.requireNonNull(expected), value);
  }

  @Override
  public void remove(String key) {
    String place = place(key);
    store.update(
        transaction -> {
          transaction.makeDurable();
          if (transaction.get(place) != null) {
            transaction.delete(place);
          }
        });
  }

  @Override
  public Map<String, String> list(String prefix) {
    Map<String, String> found = new TreeMap<>();
    forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            found.put(key, value);
          }
        });
    return found;
  }

  @Override
  public void forEach(BiConsumer<String, String> reader) {
    String folder = folder();
    store.forEach(
        folder,
        (name, stored) -> {
          StoredFields entry = open(folder + "/" + name, stored);
          reader.accept(entry.text("key"), entry.text("value"));
        });
  }

  /** Encrypts each under the newest key, and returns how many were not. */
  public long reseal() {
    FolderRewrite.Edit edit =
        (place, stored) -> {
          String sealed = storeKey.reseal(place, stored);
          return sealed.equals(stored) ? null : new Transaction.Change(sealed, null);
        };
    return FolderRewrite.apply(store, folder(), false, edit).size();
  }

  private boolean swap(String key, @Nullable String expected, String value) {
    String place = place(key);
    Objects.requireNonNull(value);
    String entry = StoredFields.document("key", key, "value", value);
    String sealed = storeKey.seal(place, entry);
    return store.transact(
        transaction -> {
          if (!Objects.equals(expected, value(place, transaction.get(place)))) {
            return false;
          }
          transaction.makeDurable();
          transaction.put(place, sealed, null);
          return true;
        });
  }

  private @Nullable String value(String place, @Nullable String stored) {
    return stored == null ? null : open(place, stored).text("value");
  }

  private StoredFields open(String place, String stored) {
    return StoredFields.parse(place, storeKey.open(place, stored));
  }

  private String folder() {
    return "documents/" + storeKey.name("collection", collection);
  }

  private String place(String key) {
    return folder() + "/" + storeKey.name("document", key);
  }
}

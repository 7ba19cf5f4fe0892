package deliberate.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * The two steps that move a store to a new {@code store.key}. Each is one transaction, and can be
 * taken again. Documents keep their names, so totals and open approvals go on.
 */
public record KeyChange(Store store) {
  /**
   * Makes the new key the only one that a process can start with. The working keys stay, so a
   * process that is running is not disturbed.
   *
   * @param oldKey null for the one that the store generated
   * @return false if the store was under the new key already
   */
  public boolean move(@Nullable String oldKey, String newKey) {
    return store.transact(
        transaction -> {
          String document = document(transaction);
          if (WorkingKeys.open(document, newKey) != null) {
            return false;
          }
          WorkingKeys keys =
              WorkingKeys.open(document, oldKey == null ? StoreKey.generated(transaction) : oldKey);
          if (keys == null) {
            throw new StoreException.Misconfigured(
                "the store is under neither of these keys, so nothing was changed;"
                    + " give the key that it has now in store.key or with --old-key");
          }
          transaction.put(WorkingKeys.CHECK, keys.exposed().wrappedUnder(newKey), null);
          transaction.delete(WorkingKeys.GENERATED);
          return true;
        });
  }

  /** Adds a sealing key that no earlier {@code store.key} leads to, unless the newest is one. */
  public void renewSealing(String key) {
    store.update(
        transaction -> {
          String document = document(transaction);
          WorkingKeys keys = WorkingKeys.open(document, key);
          if (keys == null) {
            throw new StoreException.Misconfigured(
                "store.key is not the store's key; finish with the config that has the new one");
          } else if (keys.isExposed()) {
            transaction.put(WorkingKeys.CHECK, keys.withFreshSealing().wrappedUnder(key), null);
          } else if (keys.sealing().size() == 1) {
            throw new StoreException.Misconfigured(
                "this store's key has not been changed; begin with `store rekey --new-key FILE`");
          }
        });
  }

  private String document(Transaction transaction) {
    transaction.makeDurable();
    String document = transaction.get(WorkingKeys.CHECK);
    if (document == null) {
      throw new StoreException.Misconfigured(
          "the store in " + store.location() + " has no key yet, so any store.key will do");
    }
    return document;
  }
}

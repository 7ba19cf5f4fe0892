package deliberate.internal.store;

/** A stored number. It is kept beside a folder, so that a cap on the folder needs no listing. */
public record StoredCounter(String key) {
  public long get(Transaction transaction) {
    String stored = transaction.get(key);
    return stored == null ? 0 : StoredFields.parse(key, stored).number("count");
  }

  public void add(Transaction transaction, long change) {
    long count = Math.max(0, get(transaction) + change);
    transaction.put(key, StoredFields.document("count", count), null);
  }
}

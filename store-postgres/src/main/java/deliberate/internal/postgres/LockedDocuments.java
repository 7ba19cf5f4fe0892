package deliberate.internal.postgres;

import deliberate.internal.postgres.Database.Session;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One transaction's documents, under advisory locks, which cover a key that has no row yet. */
final class LockedDocuments {
  /** The read is a statement of its own, so that it sees what a lock's last holder committed. */
  private static final String LOCK_AND_READ =
      """
      SELECT pg_advisory_xact_lock(hashtextextended(key, 0))::text FROM unnest(?::text[]) key;
      SELECT folder || '/' || name,
        (SELECT value FROM deliberate_documents d WHERE d.folder = k.folder AND d.name = k.name)
        FROM unnest(?::text[], ?::text[]) k (folder, name)
      """;

  private final Session session;
  private final Map<String, @Nullable String> read = new HashMap<>();

  LockedDocuments(Session session) {
    this.session = session;
  }

  static String folder(String key) {
    return key.substring(0, key.lastIndexOf('/'));
  }

  static String name(String key) {
    return key.substring(key.lastIndexOf('/') + 1);
  }

  @Nullable String get(String key) {
    if (!read.containsKey(key)) {
      lockAll(List.of(key));
    }
    return read.get(key);
  }

  /** Locks and reads them in this order, in one round trip. */
  void lockAll(Collection<String> keys) {
    record Document(String key, @Nullable String value) {}
    session
        .query(
            LOCK_AND_READ,
            row -> new Document(row.getString(1), row.getString(2)),
            keys.toArray(new String[0]),
            keys.stream().map(LockedDocuments::folder).toArray(String[]::new),
            keys.stream().map(LockedDocuments::name).toArray(String[]::new))
        .forEach(document -> read.put(document.key(), document.value()));
  }
}

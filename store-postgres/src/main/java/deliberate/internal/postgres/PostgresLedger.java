package deliberate.internal.postgres;

import deliberate.internal.ledger.Ledger;
import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.postgres.Database.Session;
import deliberate.internal.store.Store;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A fleet's ledger: one row an entry. A position is the number of the last row that was read. */
record PostgresLedger(Database database, Store documents) implements Ledger {
  private static final int PAGE = 10_000;

  /**
   * Adds entries as the last step of a transaction. Its lock is held until the commit, so no row
   * can ever appear before one that a reader has seen.
   */
  static int add(Session session, List<? extends LedgerEntry> entries) {
    if (entries.isEmpty()) {
      return 0;
    }
    Object lines = entries.stream().map(LedgerEntry::line).toArray(String[]::new);
    return session.update(
        """
        SELECT pg_advisory_xact_lock('deliberate_ledger'::regclass::oid::bigint);
        INSERT INTO deliberate_ledger
          SELECT (SELECT coalesce(max(number), 0) FROM deliberate_ledger) + place, entry
            FROM unnest(?::text[]) WITH ORDINALITY added (entry, place)
        """,
        lines);
  }

  @Override
  public void append(List<? extends LedgerEntry> entries) {
    database.transact(session -> add(session, entries));
  }

  @Override
  public long readLines(long from, Consumer<String> reader) {
    String sql = "SELECT number, entry FROM deliberate_ledger WHERE number > ? ORDER BY 1 LIMIT ?";
    long position = from;
    List<Map.Entry<Long, String>> page;
    do {
      page =
          database.query(sql, row -> Map.entry(row.getLong(1), row.getString(2)), position, PAGE);
      for (Map.Entry<Long, String> row : page) {
        position = row.getKey();
        reader.accept(row.getValue());
      }
    } while (page.size() == PAGE);
    return position;
  }

  @Override
  public void force() {
    // A row can be read only once its commit is on disk.
  }
}

package deliberate.internal.postgres;

import deliberate.internal.journal.shipping.FleetStore;

/** The entry that {@code core} finds. */
public final class PostgresProvider implements FleetStore.Provider {
  @Override
  public FleetStore open(String url) {
    return new PostgresStore(new Database(url));
  }
}

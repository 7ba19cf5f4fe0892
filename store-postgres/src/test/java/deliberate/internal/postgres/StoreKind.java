package deliberate.internal.postgres;

import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.postgres.server.PrivatePostgres;
import deliberate.internal.store.FileStore;
import deliberate.internal.store.Store;
import java.nio.file.Path;

/** The stores that the contract holds for. */
enum StoreKind {
  FILES,
  POSTGRES;

  /** Null for the file store. */
  String freshUrl() {
    return this == FILES ? null : PrivatePostgres.shared().freshUrl();
  }

  Store open(Path dir) {
    return this == FILES ? new FileStore(dir.resolve("store"), false) : FleetStore.open(freshUrl());
  }
}

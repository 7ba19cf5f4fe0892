package deliberate.console;

import deliberate.internal.postgres.server.PrivatePostgres;

/** Where a test's application and console keep their records and state. */
enum Store {
  FILES,
  POSTGRES;

  /** The lines of a config that name an empty store of this kind. */
  String freshConfig() {
    return this == FILES
        ? ""
        : "store: {url: '%s', key: a-key-that-all-replicas-share}\n"
            .formatted(PrivatePostgres.shared().freshUrl());
  }
}

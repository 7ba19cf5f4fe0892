package deliberate.internal.cli.store;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.json.Json;
import picocli.CommandLine.Command;

/** Ends a rolling upgrade. Only an operator can know that no old replica will come back. */
@Command(
    name = "finish-upgrade",
    description =
        "After a rolling upgrade on PostgreSQL, let replicas compress history. The first release"
            + " can never use the database again.")
final class FinishUpgradeCommand extends BaseCommand {
  @Override
  public Integer call() {
    FleetStore database = context.engine().store().fleet();
    if (database == null) {
      throw CommandException.badInput(
          "the config has no store.url, and a file store upgrades by itself;"
              + " give the replicas' config with --config FILE");
    }
    boolean changed = database.finishUpgrade();
    printResult(
        Json.object("changed", changed),
        changed
            ? "The upgrade is finished. Each replica compresses new history from its next start."
            : "The database is fully upgraded already.",
        "The first release of Deliberate cannot use this database.");
    return OK;
  }
}

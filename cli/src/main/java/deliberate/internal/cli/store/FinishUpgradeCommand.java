package deliberate.internal.cli.store;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.engine.StoreServices;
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
    StoreServices store = context.engine().store();
    FleetStore database = store.fleet();
    if (database == null) {
      throw CommandException.badInput(
          "store.url is not set, and a file store upgrades by itself;"
              + " give the replicas' config with --config FILE");
    } else if (!store.isInUse()) {
      throw CommandException.badInput(
          "no replica has used " + store.location() + "; check store.url");
    }
    // This cannot be undone, so a config that names another fleet's database must fail first.
    store.checkKey();
    boolean changed = database.finishUpgrade();
    printResult(
        Json.object("changed", changed),
        "The upgrade of "
            + store.location()
            + (changed ? " is finished." : " was finished already."),
        "Each replica compresses new history from its next start.",
        "Deliberate's first release can no longer use the database.");
    return OK;
  }
}

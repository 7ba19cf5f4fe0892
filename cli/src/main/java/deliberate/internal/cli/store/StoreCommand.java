package deliberate.internal.cli.store;

import picocli.CommandLine.Command;

/** {@code store}, which only groups its subcommands. */
@Command(subcommands = {RekeyCommand.class, FinishUpgradeCommand.class})
public final class StoreCommand {}

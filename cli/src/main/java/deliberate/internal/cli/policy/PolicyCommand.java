package deliberate.internal.cli.policy;

import picocli.CommandLine.Command;

/** {@code policy}, which only groups its subcommands. */
@Command(
    subcommands = {
      CheckCommand.class,
      EvalCommand.class,
      TestCommand.class,
      SimulateCommand.class,
      InitCommand.class,
      PublishCommand.class,
      HistoryCommand.class,
      RollbackCommand.class
    })
public final class PolicyCommand {}

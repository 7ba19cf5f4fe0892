package deliberate.internal.cli.approvals;

import deliberate.internal.approval.Desk;
import deliberate.internal.approval.Shared;
import deliberate.internal.cli.Cli;
import deliberate.internal.cli.Invocation;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Works the halt switch. It names the store, since halting the wrong one stops nothing. */
public abstract class SwitchCommand implements Callable<Integer> {
  private final Invocation invocation;
  private final boolean halt;

  @Mixin Actor actor = new Actor();

  private SwitchCommand(Invocation invocation, boolean halt) {
    this.invocation = invocation;
    this.halt = halt;
  }

  /** {@code halt}. */
  @Command
  public static final class Halt extends SwitchCommand {
    Halt(Invocation invocation) {
      super(invocation, true);
    }
  }

  /** {@code unhalt}. */
  @Command
  public static final class Unhalt extends SwitchCommand {
    Unhalt(Invocation invocation) {
      super(invocation, false);
    }
  }

  @Override
  public Integer call() {
    if (invocation.config().store().url() == null && Files.notExists(invocation.dir())) {
      invocation
          .terminal()
          .warn(
              "no application has used "
                  + invocation.dir()
                  + " yet; check that it is the right one, or give --config or --dir");
    }
    Shared shared = invocation.engine().shared();
    Desk desk = shared.desk();
    boolean changed =
        halt
            ? desk.halt(actor.name(), false, actor.reason)
            : desk.unhalt(actor.name(), false, actor.reason);
    if (invocation.json()) {
      invocation
          .terminal()
          .json(Map.of("halted", halt, "changed", changed, "store", shared.location()));
    } else {
      String state =
          halt
              ? changed ? "are now halted, and open approvals voided" : "were halted already"
              : changed ? "may run again" : "were not halted";
      invocation.terminal().line("Calls on " + shared.location() + " " + state + ".");
    }
    return Cli.OK;
  }
}

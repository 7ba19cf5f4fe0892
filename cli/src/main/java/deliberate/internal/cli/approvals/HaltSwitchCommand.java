package deliberate.internal.cli.approvals;

import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.engine.StoreServices;
import deliberate.internal.halt.HaltControl;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Works the halt switch. It names the store, since halting the wrong one stops nothing. */
public abstract class HaltSwitchCommand implements Callable<Integer> {
  private final CommandContext invocation;
  private final boolean halt;

  @Mixin ActorOptions actor = new ActorOptions();

  private HaltSwitchCommand(CommandContext invocation, boolean halt) {
    this.invocation = invocation;
    this.halt = halt;
  }

  /** {@code halt}. */
  @Command
  public static final class Halt extends HaltSwitchCommand {
    Halt(CommandContext invocation) {
      super(invocation, true);
    }
  }

  /** {@code unhalt}. */
  @Command
  public static final class Unhalt extends HaltSwitchCommand {
    Unhalt(CommandContext invocation) {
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
    StoreServices store = invocation.engine().store();
    HaltControl halts = store.halts();
    boolean changed =
        halt
            ? halts.halt(actor.name(), false, actor.reason)
            : halts.unhalt(actor.name(), false, actor.reason);
    if (invocation.json()) {
      invocation
          .terminal()
          .json(Map.of("halted", halt, "changed", changed, "store", store.location()));
    } else {
      String state =
          halt
              ? changed ? "are now halted, and open approvals voided" : "were halted already"
              : changed ? "may run again" : "were not halted";
      invocation.terminal().line("Calls on " + store.location() + " " + state + ".");
    }
    return ExitCodes.OK;
  }
}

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
  private final CommandContext context;
  private final boolean halt;

  @Mixin ActorOptions actor = new ActorOptions();

  private HaltSwitchCommand(CommandContext context, boolean halt) {
    this.context = context;
    this.halt = halt;
  }

  /** {@code halt}. */
  @Command
  public static final class Halt extends HaltSwitchCommand {
    Halt(CommandContext context) {
      super(context, true);
    }
  }

  /** {@code unhalt}. */
  @Command
  public static final class Unhalt extends HaltSwitchCommand {
    Unhalt(CommandContext context) {
      super(context, false);
    }
  }

  @Override
  public Integer call() {
    if (context.config().store().url() == null && Files.notExists(context.dir())) {
      context
          .terminal()
          .warn(
              "no application has used "
                  + context.dir()
                  + " yet; check that it is the right one, or give --config or --dir");
    }
    StoreServices store = context.engine().store();
    HaltControl halts = store.halts();
    boolean changed =
        halt
            ? halts.halt(actor.name(), false, actor.reason)
            : halts.unhalt(actor.name(), false, actor.reason);
    if (context.json()) {
      context
          .terminal()
          .json(Map.of("halted", halt, "changed", changed, "store", store.location()));
    } else {
      String state =
          halt
              ? changed ? "are now halted, and open approvals voided" : "were halted already"
              : changed ? "may run again" : "were not halted";
      context.terminal().line("Calls on " + store.location() + " " + state + ".");
    }
    return ExitCodes.OK;
  }
}

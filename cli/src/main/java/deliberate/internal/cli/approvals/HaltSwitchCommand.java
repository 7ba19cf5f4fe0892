package deliberate.internal.cli.approvals;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.Progress;
import deliberate.internal.engine.StoreServices;
import deliberate.internal.halt.HaltControl;
import java.nio.file.Files;
import java.util.Map;
import picocli.CommandLine.Mixin;

/** Works the halt switch. It names the store, since halting the wrong one stops nothing. */
public abstract class HaltSwitchCommand extends BaseCommand {
  @Mixin ActorOptions actor = new ActorOptions();

  /** {@code halt}. */
  public static final class Halt extends HaltSwitchCommand {
    @Override
    public Integer call() {
      return turn(true);
    }
  }

  /** {@code unhalt}. */
  public static final class Unhalt extends HaltSwitchCommand {
    @Override
    public Integer call() {
      return turn(false);
    }
  }

  final int turn(boolean halt) {
    if (context.config().store().url() == null && Files.notExists(context.dir())) {
      terminal.warn(
          "no application has used %s yet; check that it is the right one, or give --config or --dir"
              .formatted(context.dir()));
    }
    StoreServices store = context.engine().store();
    HaltControl halts = store.halts();
    boolean changed =
        halt
            ? halts.turnOn(actor.name(), false, actor.reason)
            : halts.unhalt(actor.name(), false, actor.reason);
    String state =
        halt
            ? changed ? "are now halted, and open approvals voided" : "were halted already"
            : changed ? "may run again" : "were not halted";
    printResult(
        Map.of("halted", halt, "changed", changed, "store", store.location()),
        "Calls on " + store.location() + " " + state + ".");
    if (halt) {
      halts.voidOpenApprovals(new Progress(terminal, "closing the open approvals"));
    }
    return OK;
  }
}

package deliberate.internal.cli.approvals;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.Progress;
import deliberate.internal.engine.StoreServices;
import deliberate.internal.halt.HaltControl;
import deliberate.internal.halt.HaltScope;
import deliberate.internal.json.Json;
import java.nio.file.Files;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Works the halt switch. It names the store, since halting the wrong one stops nothing. */
public abstract class HaltSwitchCommand extends BaseCommand {
  @Mixin ActorOptions actor = new ActorOptions();

  @Option(
      names = "--service",
      paramLabel = "NAME",
      description = "Only the calls of processes that have this service label.")
  @Nullable String service;

  @Option(
      names = "--tool",
      paramLabel = "NAME",
      description = "Only this tool's calls. A * stands for any text.")
  @Nullable String tool;

  @Option(
      names = "--principal",
      paramLabel = "ID",
      description = "Only the calls made for this user.")
  @Nullable String principal;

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
    HaltScope scope = scope();
    if (context.config().store().url() == null && Files.notExists(context.dir())) {
      terminal.warn(
          "no application has used %s yet; check that it is the right one, or give --config or --dir"
              .formatted(context.dir()));
    }
    StoreServices store = context.engine().store();
    HaltControl halts = store.halts();
    boolean changed =
        halt
            ? halts.turnOn(scope, actor.name(), false, actor.reason)
            : halts.unhalt(scope, actor.name(), false, actor.reason);
    String state =
        halt
            ? changed ? "are now halted, and open approvals voided" : "were halted already"
            : changed ? "may run again" : "were not halted";
    Map<String, Object> json =
        Json.object("halted", halt, "changed", changed, "store", store.location());
    json.putAll(scope.json());
    String calls = scope.isAll() ? "Calls" : "The " + scope.calls();
    printResult(json, calls + " on " + store.location() + " " + state + ".");
    if (halt) {
      halts.voidOpenApprovals(scope, new Progress(terminal, "closing the open approvals"));
      warnOfUnknownService(store, scope);
    } else {
      warnOfOtherHalts(halts);
    }
    return OK;
  }

  private HaltScope scope() {
    var scope = new HaltScope(service, tool, principal);
    // An unset shell variable must neither widen the halt nor make it stop nothing.
    scope
        .json()
        .forEach(
            (option, value) -> {
              if (value.equals("")) {
                throw CommandException.badInput("--" + option + " needs a name");
              }
            });
    return scope;
  }

  private void warnOfUnknownService(StoreServices store, HaltScope scope) {
    if (scope.service() != null
        && store.inventory().list(terminal::notice).stream()
            .noneMatch(member -> scope.coversService(member.status().service()))) {
      terminal.notice(
          "no process has reported the label service: %s; `deliberate fleet` lists the services"
              .formatted(scope.service()));
    }
  }

  private void warnOfOtherHalts(HaltControl halts) {
    if (halts.halted() != null) {
      terminal.notice("every call is still refused; `deliberate unhalt` ends that");
    }
    halts.narrow().forEach(narrow -> terminal.notice(narrow.describe()));
  }
}

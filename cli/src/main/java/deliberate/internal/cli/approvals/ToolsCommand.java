package deliberate.internal.cli.approvals;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.json.Json;
import deliberate.internal.pin.PinStore;
import deliberate.internal.pin.ToolDefinition;
import deliberate.internal.pin.ToolPin;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The pinned definitions of MCP tools. With no subcommand, it lists. */
public final class ToolsCommand extends BaseCommand {
  @Override
  public Integer call() {
    list();
    return OK;
  }

  @Command(description = "List the pinned MCP tools, and how each has changed.")
  void list() {
    List<ToolPin> all = pins().all();
    if (all.isEmpty() && !context.json()) {
      terminal.line("No MCP tool is pinned in " + context.engine().store().location() + ".");
    }
    for (ToolPin pin : all) {
      if (context.json()) {
        terminal.json(pin.describe());
      } else {
        terminal.line(
            "%-7s  %s  on %s"
                .formatted(pin.isChanged() ? "changed" : "pinned", pin.tool(), server(pin)));
        printDifferences(pin);
      }
    }
  }

  @Command(description = "Pin a tool's changed definition, so that it is shown and may run.")
  void accept(
      @Parameters(paramLabel = "NAME", description = "The tool's name on its server.") String name,
      @Option(
              names = "--server",
              paramLabel = "ID",
              description = "Its server's id, if several have changed such a tool.")
          @Nullable String server,
      @Mixin ActorOptions actor) {
    List<ToolPin> named =
        pins().all().stream()
            .filter(pin -> pin.tool().equals(name))
            .filter(pin -> server == null || pin.shortServerId().equalsIgnoreCase(server.strip()))
            .toList();
    if (named.isEmpty()) {
      throw CommandException.failed(
          "no tool \"%s\" is pinned%s in %s; `deliberate tools list` shows those that are"
              .formatted(
                  name,
                  server == null ? "" : " for that server",
                  context.engine().store().location()));
    }
    List<ToolPin> changed = named.stream().filter(ToolPin::isChanged).toList();
    if (changed.size() > 1) {
      throw CommandException.badInput(
          "several servers have changed \"%s\"; choose one with --server ID: %s"
              .formatted(
                  name, String.join(", ", changed.stream().map(ToolsCommand::server).toList())));
    }
    if (changed.isEmpty()) {
      printResult(Json.object("tool", name, "accepted", false), name + " has not changed.");
      return;
    }
    ToolPin pin = changed.get(0);
    if (!pins().accept(pin, actor.name(), actor.reason)) {
      throw CommandException.failed(name + " has just changed again; see `deliberate tools list`");
    }
    printResult(
        Json.object("tool", name, "accepted", true, "definition", pin.describe()),
        "Accepted the new definition of " + name + " on " + server(pin) + ".");
    if (!context.json()) {
      printDifferences(pin);
    }
  }

  private void printDifferences(ToolPin pin) {
    for (ToolDefinition.Difference difference : pin.differences()) {
      terminal.line("  " + difference.path());
      if (difference.before() != null) {
        terminal.line("    - " + Json.write(difference.before()));
      }
      if (difference.after() != null) {
        terminal.line("    + " + Json.write(difference.after()));
      }
    }
  }

  private static String server(ToolPin pin) {
    String name =
        pin.serverName().isEmpty() ? "" : ", calls itself " + Json.write(pin.serverName());
    return "%s (id %s%s)".formatted(pin.server().label(), pin.shortServerId(), name);
  }

  private PinStore pins() {
    return context.engine().store().pins();
  }
}

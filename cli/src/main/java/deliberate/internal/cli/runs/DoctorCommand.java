package deliberate.internal.cli.runs;

import deliberate.api.Approval;
import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunReport;
import deliberate.internal.check.RunSelection;
import deliberate.internal.check.StoredRunsCheck;
import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.config.NamedTools;
import deliberate.internal.doctor.HealthChecklist;
import deliberate.internal.engine.StoreServices;
import deliberate.internal.halt.HaltSwitch;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the checklist for recent runs. */
@Command
public final class DoctorCommand implements Callable<Integer> {
  private static final int RECENT_RUNS = 1_000;

  private final CommandContext context;
  private final Terminal terminal;

  @Parameters(arity = "0..1", paramLabel = "DIR", description = "A folder of runs.")
  @Nullable Path folder;

  @Option(
      names = "--last",
      paramLabel = "N",
      description = "Look at the newest N runs. Default: 1000, or all with a filter.")
  @Nullable Integer last;

  @Mixin SelectionOptions options = new SelectionOptions();

  DoctorCommand(CommandContext context) {
    this.context = context;
    this.terminal = context.terminal();
  }

  @Override
  public Integer call() throws IOException {
    HealthChecklist checklist = examine(folder == null ? context.runs() : RunFolder.at(folder));
    StoreServices store = folder == null ? context.store() : null;
    if (store != null) {
      checklist.setPending(
          store.inbox().pending().stream()
              .collect(Collectors.toMap(Approval::id, Approval::created)));
    }
    List<HealthChecklist.Item> items =
        checklist.items(context.config().policy().ruleIds(), Instant.now());
    NamedTools named = new NamedTools(context.config());
    for (String tool : checklist.total().of(RunCounts.Topic.TOOL).names()) {
      String misspelling = named.misspelling(tool);
      if (misspelling != null) {
        items.add(
            new HealthChecklist.Item("tool_names", HealthChecklist.Level.WARN, misspelling, null));
      }
    }
    HaltSwitch.Halt halt = store == null ? null : store.halts().halted();
    if (halt != null) {
      items.add(
          new HealthChecklist.Item(
              "halt",
              HealthChecklist.Level.WARN,
              "Every call is refused: halted by " + halt.by(),
              "`deliberate unhalt` ends that"));
    }
    if (!context.json()) {
      terminal.line(
          ReadableNumbers.count(checklist.runs(), "run")
              + ": "
              + RecordDescription.headline(checklist.total()));
      terminal.line("");
    }
    items.forEach(this::print);
    return items.stream().anyMatch(item -> item.level() == HealthChecklist.Level.FAIL)
        ? ExitCodes.FAILED
        : ExitCodes.OK;
  }

  private HealthChecklist examine(RunSource source) throws IOException {
    if (last != null && last < 1) {
      throw CommandException.badInput("--last must be 1 or more");
    }
    RunSelection selection = options.selection();
    List<RunSource.Stored> stored = source.list();
    int wanted =
        last != null ? last : selection.equals(RunSelection.ALL) ? RECENT_RUNS : stored.size();
    StoredRunsCheck survey =
        new StoredRunsCheck(
            source,
            stored.subList(Math.max(0, stored.size() - wanted), stored.size()),
            terminal::notice);
    HealthChecklist checklist = new HealthChecklist();
    for (RunReport run = survey.next(); run != null; run = survey.next()) {
      if (selection.takes(run)) {
        checklist.add(run);
      }
    }
    if (checklist.runs() == 0) {
      throw CommandException.failed(
          "there are no runs to examine in "
              + source.location()
              + "; start the application with -javaagent:deliberate.jar and let it call a tool");
    }
    return checklist;
  }

  private void print(HealthChecklist.Item item) {
    if (context.json()) {
      terminal.line(
          new JsonWriter()
              .begin()
              .field("check", item.check())
              .field("level", item.level().name().toLowerCase(Locale.ROOT))
              .field("finding", item.finding())
              .field("fix", item.fix())
              .end()
              .toString());
      return;
    }
    TextStyle style =
        switch (item.level()) {
          case OK -> TextStyle.GOOD;
          case WARN -> TextStyle.WARNING;
          case FAIL -> TextStyle.BAD;
        };
    terminal
        .out()
        .println(
            terminal.paint(style, ReadableNumbers.pad(item.level().name(), 6))
                + VisibleText.line(item.finding()));
    if (item.fix() != null) {
      terminal.out().println(terminal.paint(TextStyle.FAINT, "      fix: " + item.fix()));
    }
  }
}

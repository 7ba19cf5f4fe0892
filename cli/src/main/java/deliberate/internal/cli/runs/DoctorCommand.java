package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;
import static deliberate.internal.text.ReadableNumbers.pad;

import deliberate.internal.approval.OpenApproval;
import deliberate.internal.audit.LedgerChecklist;
import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunReport;
import deliberate.internal.check.RunSelection;
import deliberate.internal.check.StoredRunsCheck;
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.config.NamedTools;
import deliberate.internal.coverage.CoverageReport;
import deliberate.internal.doctor.CoverageChecklist;
import deliberate.internal.doctor.HealthChecklist;
import deliberate.internal.engine.StoreServices;
import deliberate.internal.halt.HaltControl;
import deliberate.internal.halt.HaltSwitch;
import deliberate.internal.halt.NarrowHalt;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.text.JsonFields;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the checklist for recent runs. */
public final class DoctorCommand extends BaseCommand {
  private static final int RECENT_RUNS = 1_000;
  private static final Duration RECENT_STARTS = Duration.ofDays(30);

  @Parameters(arity = "0..1", paramLabel = "DIR", description = "A folder of runs.")
  @Nullable Path folder;

  @Option(
      names = "--last",
      paramLabel = "N",
      description = "Look at the newest N runs. Default: 1000, or all with a filter.")
  @Nullable Integer last;

  @Mixin SelectionOptions options = new SelectionOptions();

  @Override
  public Integer call() throws IOException {
    RunSource source = context.runs(folder);
    HealthChecklist checklist;
    try (IndexedRuns index = new IndexedRuns(source, folder != null, terminal)) {
      checklist = examine(source, options.selection(source, index));
    }
    List<CoverageReport> reports =
        CoverageReport.since(
            folder == null ? context.dir() : folder, Instant.now().minus(RECENT_STARTS));
    if (checklist.runs() == 0 && reports.isEmpty()) {
      throw CommandException.failed(
          "there are no runs to examine in %s. If the application was started with -javaagent:deliberate.jar, it has called no tool that the agent hooks; see docs/frameworks.md"
              .formatted(source.location()));
    }
    StoreServices store = folder == null ? context.store() : null;
    if (store != null) {
      checklist.setPending(
          store.inbox().listPending().stream()
              .collect(Collectors.toMap(OpenApproval::id, OpenApproval::created)));
    }
    var coverage =
        new CoverageChecklist(checklist.total(), reports, context.config().failsClosed());
    var items = new ArrayList<>(coverage.items());
    if (checklist.runs() > 0) {
      items.addAll(checklist.items(context.configInForce().policy().ruleIds(), Instant.now()));
    }
    Set<String> called = new TreeSet<>(checklist.total().of(RunCounts.Topic.TOOL).names());
    called.addAll(checklist.total().of(RunCounts.Topic.SERVER_NAME).names());
    for (String misspelling : new NamedTools(context.config()).misspellings(called)) {
      items.add(HealthChecklist.warn("tool_names", misspelling, null));
    }
    HaltControl halts = folder == null ? context.halts() : null;
    HaltSwitch.Halt halt = halts == null ? null : halts.halted();
    if (halt != null) {
      String finding = "Every call is refused: halted by " + halt.by();
      items.add(HealthChecklist.warn("halt", finding, "`deliberate unhalt` ends that"));
    }
    for (NarrowHalt narrow : halts == null ? List.<NarrowHalt>of() : halts.narrow()) {
      items.add(HealthChecklist.warn("halt", "The " + narrow.describe(), null));
    }
    if (folder == null && checklist.runs() > 0) {
      items.addAll(LedgerChecklist.of(context.ledger()));
    }
    String headline = RecordDescription.headline(checklist.total());
    printUnlessJson(count(checklist.runs(), "run") + ": " + headline, "");
    items.forEach(this::print);
    boolean failed = items.stream().anyMatch(item -> item.level() == HealthChecklist.Level.FAIL);
    return failed || checklist.runs() == 0 ? FAILED : OK;
  }

  private HealthChecklist examine(RunSource source, RunSelection selection) throws IOException {
    if (last != null && last < 1) {
      throw CommandException.badInput("--last must be 1 or more");
    }

    List<String> stored = source.names();
    int wanted = last != null ? last : selection.takesAll() ? RECENT_RUNS : stored.size();
    var newest = stored.subList(Math.max(0, stored.size() - wanted), stored.size());
    StoredRunsCheck reports = new StoredRunsCheck(source, newest.iterator(), terminal::notice);
    HealthChecklist checklist = new HealthChecklist();
    for (RunReport run = reports.next(); run != null; run = reports.next()) {
      if (selection.takes(run)) {
        checklist.add(run);
      }
    }
    return checklist;
  }

  private void print(HealthChecklist.Item item) {
    if (context.json()) {
      terminal.json(
          new JsonFields()
              .with("check", item.check())
              .with("level", item.level().name().toLowerCase(Locale.ROOT))
              .with("finding", item.finding())
              .withOptional("fix", item.fix()));
      return;
    }
    TextStyle style =
        switch (item.level()) {
          case OK -> TextStyle.GOOD;
          case WARN -> TextStyle.WARNING;
          case FAIL -> TextStyle.BAD;
        };
    terminal.labelled(style, pad(item.level().name(), 6), item.finding());
    if (item.fix() != null) {
      terminal.line(TextStyle.FAINT, "      fix: " + item.fix());
    }
  }
}

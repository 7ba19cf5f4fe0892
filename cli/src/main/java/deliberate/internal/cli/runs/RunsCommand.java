package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;
import static deliberate.internal.text.ReadableNumbers.pad;

import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunIntegrity;
import deliberate.internal.check.RunReport;
import deliberate.internal.check.RunSelection;
import deliberate.internal.check.StoredRunsCheck;
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Lists runs, oldest first, so that the newest is beside the prompt. */
public final class RunsCommand extends BaseCommand {
  @Parameters(arity = "0..1", paramLabel = "DIR", description = "A folder of runs.")
  @Nullable Path folder;

  @Mixin SelectionOptions options = new SelectionOptions();

  @Mixin NameOptions names = new NameOptions();

  @Override
  public Integer call() throws IOException {
    RunSelection selection = options.selection();
    names.check();
    RunSource source = context.runs(folder);
    List<String> stored;
    boolean holdsRuns;
    try (IndexedRuns index = new IndexedRuns(source, folder != null, terminal)) {
      stored = index.names(selection, names::terms, false);
      holdsRuns = index.holdsRuns();
    }
    int width = 3;
    for (String name : stored) {
      width = Math.max(width, Math.min(40, RunSource.id(name).length()));
    }
    StoredRunsCheck reports = new StoredRunsCheck(source, stored.iterator(), terminal::notice);
    RunCounts total = new RunCounts();
    long listed = 0;
    long unsealed = 0;
    for (RunReport run = reports.next(); run != null; run = reports.next()) {
      unsealed += run.integrity() == RunIntegrity.OPEN ? 1 : 0;
      if (selection.takes(run) && names.takes(source, run.name())) {
        if (context.json()) {
          terminal.json(run.json());
        } else {
          row(run, width, listed == 0);
        }
        total.addAll(run.counts());
        listed++;
      }
    }
    if (listed == 0) {
      String fix = "; start an application with -javaagent:deliberate.jar, or give --dir";
      String place = source.location();
      terminal.warn(holdsRuns ? "no run in " + place + " matches" : "no runs in " + place + fix);
    } else if (!context.json()) {
      terminal.painted("\n" + count(listed, "run") + ": " + RecordDescription.headline(total));
    }
    if (unsealed > 0 && selection.statuses().contains("unknown")) {
      terminal.warn(
          "calls in flight in "
              + count(unsealed, "unsealed run")
              + " are not shown; after a crash, run `deliberate recover` first");
    }
    return OK;
  }

  private void row(RunReport run, int width, boolean first) {
    if (first) {
      String head = pad("RUN", width) + "  STARTED (UTC)        FORKS  STOPPED  CHAIN      TASK";
      terminal.line(TextStyle.FAINT, head);
    }
    RunCounts counts = run.counts();
    terminal.painted(
        String.join(
            "  ",
            pad(VisibleText.line(run.id()), width),
            pad(ReadableNumbers.time(counts.first()), 19),
            pad(String.valueOf(counts.forks()), 5),
            counts.blocked() == 0
                ? pad("-", 7)
                : terminal.paint(TextStyle.BAD, pad(String.valueOf(counts.blocked()), 7)),
            terminal.paint(TextStyle.of(run.integrity().tone), pad(run.integrity().word(), 9)),
            VisibleText.clip(run.task(), 48)));
    String stoppers = String.join(", ", counts.of(RunCounts.Topic.STOPPED_BY).names());
    if (!stoppers.isEmpty()) {
      note("blocked by " + VisibleText.clip(stoppers, 100));
    }
    if (!run.valid()) {
      note(run.errors().get(0).located());
    }
  }

  private void note(String text) {
    terminal.painted("    " + terminal.paint(TextStyle.BAD, text));
  }
}

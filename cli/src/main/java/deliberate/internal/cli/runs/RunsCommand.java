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
import deliberate.internal.index.StatusFilter;
import deliberate.internal.record.CallState;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.story.CallStories;
import deliberate.internal.story.CallStory;
import deliberate.internal.text.JsonFields;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.TimeRange;
import deliberate.internal.text.Tone;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Lists runs, oldest first, so that the newest is beside the prompt. */
public final class RunsCommand extends BaseCommand {
  /** How many of a run's held calls are followed to their ends. */
  private static final int HELD_CALLS = 10;

  @Parameters(arity = "0..1", paramLabel = "DIR", description = "A folder of runs.")
  @Nullable Path folder;

  @Mixin SelectionOptions options = new SelectionOptions();

  @Mixin NameOptions names = new NameOptions();

  @Override
  public Integer call() throws IOException {
    List<StatusFilter> statuses = options.statuses();
    TimeRange times = options.times();
    names.check();
    RunSource source = context.runs(folder);
    try (IndexedRuns index = new IndexedRuns(source, folder != null, terminal)) {
      list(source, index, statuses, times);
    }
    return OK;
  }

  private void list(
      RunSource source, IndexedRuns index, List<StatusFilter> statuses, TimeRange times)
      throws IOException {
    List<String> values = statuses.stream().map(status -> status.value).toList();
    List<String> stored = index.names(values, times, names::terms, false);
    int width = 3;
    for (String name : stored) {
      width = Math.max(width, Math.min(40, RunSource.id(name).length()));
    }
    RunSelection period = new RunSelection(List.of(), times.since(), times.until());
    CallStories stories = new CallStories(source, index);
    StoredRunsCheck reports = new StoredRunsCheck(source, stored.iterator(), terminal::notice);
    RunCounts total = new RunCounts();
    long listed = 0;
    long unsealed = 0;
    for (RunReport run = reports.next(); run != null; run = reports.next()) {
      unsealed += run.integrity() == RunIntegrity.OPEN ? 1 : 0;
      if (period.takes(run) && names.takes(source, run.name(), statuses, stories)) {
        print(run, heldCalls(run, stories), width, listed == 0);
        total.addAll(run.counts());
        listed++;
      }
    }
    String when = times.equals(TimeRange.ALL) ? "" : " " + times.words();
    if (listed == 0) {
      String fix = "; start an application with -javaagent:deliberate.jar, or give --dir";
      String place = source.location();
      terminal.warn(
          index.holdsRuns()
              ? "no run in " + place + " matches" + when
              : "no runs in " + place + fix);
    } else if (!context.json()) {
      terminal.painted(
          "\n" + count(listed, "run") + when + ": " + RecordDescription.headline(total));
    }
    if (unsealed > 0 && statuses.contains(StatusFilter.UNKNOWN)) {
      terminal.warn(
          "calls in flight in "
              + count(unsealed, "unsealed run")
              + " are not shown; after a crash, run `deliberate recover` first");
    }
  }

  /** The stories of the latest held calls that the run tells of, oldest first. */
  private static List<CallStory> heldCalls(RunReport run, CallStories stories) {
    Comparator<ParsedRecord> byTime =
        Comparator.comparing(line -> Objects.requireNonNullElse(line.time(), Instant.MIN));
    return run.approvals().values().stream()
        .sorted(byTime)
        .skip(Math.max(0, run.approvals().size() - HELD_CALLS))
        .map(line -> stories.of(run.name(), line))
        .filter(Objects::nonNull)
        .toList();
  }

  private void print(RunReport run, List<CallStory> held, int width, boolean first) {
    if (context.json()) {
      List<JsonFields> stories = held.stream().map(CallStory::json).toList();
      terminal.json(run.json().withOptional("held_calls", stories.isEmpty() ? null : stories));
      return;
    }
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
            VisibleText.clip(task(run, held), 48)));
    notes(run, held);
  }

  /** The task of an answer's own run names the call only by its approval's id. */
  private static String task(RunReport run, List<CallStory> held) {
    if (run.counts().forks() > 0 || held.size() != 1 || held.get(0).call().isEmpty()) {
      return run.task();
    }
    ParsedRecord answer = run.approvals().values().iterator().next();
    return CallState.of(answer).label + ": " + held.get(0).call();
  }

  private void notes(RunReport run, List<CallStory> held) {
    String stoppers = String.join(", ", run.counts().of(RunCounts.Topic.STOPPED_BY).names());
    if (!stoppers.isEmpty()) {
      note(Tone.STOPPED, "stopped by " + VisibleText.clip(stoppers, 100));
    }
    if (run.approvals().size() > HELD_CALLS) {
      int earlier = run.approvals().size() - HELD_CALLS;
      note(Tone.UNKNOWN, count(earlier, "earlier held call") + "; `replay` shows how each ended");
    }
    for (CallStory story : held) {
      String call = story.call().isEmpty() ? "" : VisibleText.clip(story.call(), 60) + ": ";
      String state = story.state() == CallState.HELD ? "Held. " : "";
      note(story.tone(), call + state + VisibleText.clip(story.outcome(), 160));
    }
    if (run.endedInFailure()) {
      note(Tone.FAILED, "the run ended in failure");
    }
    if (!run.valid()) {
      note(Tone.STOPPED, run.errors().get(0).located());
    }
  }

  private void note(Tone tone, String text) {
    terminal.painted("    " + terminal.paint(TextStyle.of(tone), text));
  }
}

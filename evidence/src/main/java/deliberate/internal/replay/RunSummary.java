package deliberate.internal.replay;

import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunReport;
import deliberate.internal.record.CallState;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import deliberate.internal.story.CallStories;
import deliberate.internal.story.CallStory;
import deliberate.internal.story.StoryStep;
import deliberate.internal.text.Tone;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a reader should know of a run first.
 *
 * @param stops the first few calls that were stopped or, if none was, that would have been
 * @param event the first event of a run that has no fork
 */
public record RunSummary(RunReport run, List<Stop> stops, @Nullable ToldCall event) {
  private static final int MAX_STOPS = 8;

  /** A fork that is named at the top of the page. */
  public record Stop(long number, String call, String why, String state, Tone tone) {}

  public static RunSummary read(RunSource source, RunReport run, CallStories stories)
      throws IOException {
    boolean onlyEvents = run.counts().forks() == 0;
    if (!onlyEvents && flagged(run) == 0) {
      return new RunSummary(run, List.of(), null);
    }
    try (RunReader reader = RunReader.full(source.open(run.name()))) {
      if (onlyEvents) {
        ParsedRecord first = reader.nextRecord();
        ToldCall event =
            first == null || first.isFork() || first.isSeal()
                ? null
                : ToldCall.of(run.name(), first, stories);
        return new RunSummary(run, List.of(), event);
      }
      return new RunSummary(run, stops(TimelineEntry.all(reader, run), run, stories), null);
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** The run's task. An answer's own names the call only by an id. */
  public String task() {
    CallStory story = event == null ? null : event.story();
    if (event != null && story != null && !story.call().isEmpty()) {
      return event.state().label + ": " + story.call();
    }
    return run.task().isEmpty()
        ? "(no task)"
        : VisibleText.clip(run.task().replaceAll("\\s+", " "), 160);
  }

  public String headline() {
    String text =
        event != null && run.counts().unreadable() == 0
            ? VisibleText.clip(RecordDescription.event(event.line()), 160)
            : RecordDescription.headline(run.counts());
    String damaged = run.valid() || run.counts().unreadable() > 0 ? "" : ", in a damaged file";
    long approved =
        stops.stream().filter(stop -> stop.state().equals(CallState.APPROVED.word())).count();
    String later = approved > 0 && moreStops() == 0 ? "; " + approved + " later approved" : "";
    return text + damaged + later + (run.endedInFailure() ? "; the run ended in failure" : "");
  }

  /** That of the worst thing in the run. It is fine only if nothing is wrong or unknown. */
  public Tone tone() {
    RunCounts counts = run.counts();
    List<Tone> tones = new ArrayList<>(stops.stream().map(Stop::tone).toList());
    if (!run.valid() || (moreStops() > 0 && counts.blocked() > 0)) {
      tones.add(Tone.STOPPED);
    }
    if (counts.wouldHaveStopped() > 0) {
      tones.add(Tone.HELD);
    }
    boolean endedBlocked = run.seal() != null && run.seal().isBlocked();
    if (counts.failed() > 0 || run.endedInFailure() || endedBlocked) {
      tones.add(Tone.FAILED);
    }
    if (counts.of(RunCounts.Topic.STATUS).of("unknown") > 0) {
      tones.add(Tone.UNKNOWN);
    }
    if (event != null) {
      tones.add(event.story() == null ? Tone.UNKNOWN : event.tone());
    }
    return tones.stream().sorted().findFirst().orElse(Tone.FINE);
  }

  /** An answer's own run always succeeds, which says nothing of the call that it answers. */
  public String ending(ParsedRecord seal) {
    return event != null && event.story() != null ? "Run ended" : RecordDescription.ending(seal);
  }

  public long moreStops() {
    return flagged(run) - stops.size();
  }

  private static long flagged(RunReport run) {
    return run.counts().blocked() > 0 ? run.counts().blocked() : run.counts().wouldHaveStopped();
  }

  private static List<Stop> stops(
      Stream<TimelineEntry> entries, RunReport run, CallStories stories) {
    Predicate<ParsedRecord> isStop =
        run.counts().blocked() > 0 ? ParsedRecord::isBlocked : ParsedRecord::wouldHaveStopped;
    return entries
        .<Stop>mapMulti(
            (entry, stops) -> {
              ParsedRecord line = entry.line().entry();
              if (line != null && line.isFork() && isStop.test(line)) {
                stops.accept(stop(entry.place(), ToldCall.of(run.name(), line, stories)));
              }
            })
        .limit(Math.min(flagged(run), MAX_STOPS))
        .toList();
  }

  private static Stop stop(StoryStep.Place place, ToldCall told) {
    boolean inDoubt = told.story() != null && told.story().warning() != null;
    String state = inDoubt ? "in doubt" : told.state().word();
    return new Stop(place.fork(), told.shortCall(), told.shortWhy(), state, told.tone());
  }
}

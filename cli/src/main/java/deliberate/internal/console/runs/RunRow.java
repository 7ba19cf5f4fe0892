package deliberate.internal.console.runs;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunIntegrity;
import deliberate.internal.check.RunReport;
import deliberate.internal.html.Templates;
import deliberate.internal.index.CallStatus;
import deliberate.internal.index.StatusFilter;
import deliberate.internal.record.CallState;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.replay.ToldCall;
import deliberate.internal.story.CallStory;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.Tone;
import deliberate.internal.text.VisibleText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A run in the list, with the one line of it that most deserves a look. Its text is cut short.
 *
 * @param anchor where in the replay its link leads, or empty; null for a file that is no run
 * @param faults what is wrong with the run as a whole
 */
public record RunRow(
    String name,
    @Nullable String anchor,
    Badge badge,
    String title,
    Call call,
    List<String> faults,
    String meta) {

  public record Badge(String word, String tone) {}

  /** What was called, and what became of it. Either may be empty. */
  public record Call(String name, String why, String tone) {}

  static RunRow of(RunMatch match, boolean filtered) {
    RunReport run = match.report();
    RunMatch.Pick pick = match.pick();
    ToldCall told = pick == null ? null : pick.told();
    Badge own = badge(told);
    boolean isOnlyAnswer = told != null && isAnswer(told) && run.counts().forks() == 0;
    String task = run.task().isBlank() ? run.id() : run.task();
    return new RunRow(
        run.name(),
        filtered && pick != null && pick.told().line().isFork() ? "#fork-" + pick.fork() : "",
        overruled(own, run),
        told != null && isOnlyAnswer ? answerTitle(told.state()) : brief(task),
        told == null ? new Call("", "", own.tone()) : call(told, own.tone()),
        faults(run),
        meta(match, filtered));
  }

  static RunRow skipped(String name, String why) {
    Badge badge = new Badge("skipped", Tone.UNKNOWN.cssClass());
    return new RunRow(
        name, null, badge, brief(name), new Call("", brief(why), badge.tone()), List.of(), "");
  }

  /** The same in every rendering, so that an open page keeps the row in its place. */
  public String id() {
    return "row-" + Templates.segment(name);
  }

  public String link(FilterLinks links) {
    return "/replay/" + Templates.segment(name) + links.carried() + anchor;
  }

  private static Badge badge(@Nullable ToldCall told) {
    if (told == null || (!told.line().isFork() && !isAnswer(told))) {
      return new Badge(told == null || told.line().isSeal() ? "run" : "event", "unknown");
    }
    CallState state = told.state();
    return new Badge(
        state.word(),
        state == CallState.FLAGGED ? CallStatus.FLAGGED.tone : told.tone().cssClass());
  }

  /** No call's good news stands for a run that was changed, or that ended in failure. */
  private static Badge overruled(Badge own, RunReport run) {
    if (run.integrity() == RunIntegrity.BROKEN) {
      return new Badge("broken", Tone.STOPPED.cssClass());
    }
    boolean isMild = List.of(Tone.FINE.cssClass(), Tone.UNKNOWN.cssClass()).contains(own.tone());
    if (isMild && !run.valid()) {
      return new Badge("invalid", Tone.STOPPED.cssClass());
    }
    return isMild && run.endedInFailure() ? new Badge("run failed", Tone.FAILED.cssClass()) : own;
  }

  /** The task of an answer's own run names the call only by its approval's id. */
  private static String answerTitle(CallState state) {
    return "A held call " + (state == CallState.EXPIRED ? "" : "was ") + state.word();
  }

  private static Call call(ToldCall told, String tone) {
    ParsedRecord line = told.line();
    CallStory story = told.story();
    // Once a held call has an answer, why it was held is left to the replay.
    boolean isAnswered = story != null && StatusFilter.isHold(line) && story.steps().size() > 1;
    String why =
        brief(
            story != null && isAnswered
                ? story.outcome()
                : Objects.requireNonNullElse(told.why(), ""));
    if (line.isFork() || isAnswer(told)) {
      return new Call(brief(told.call()), why, tone);
    }
    return new Call(line.isSeal() ? "" : brief(RecordDescription.event(line)), why, tone);
  }

  private static boolean isAnswer(ToldCall told) {
    return !told.line().isFork() && told.line().has(RecordField.APPROVAL_STATE);
  }

  private static List<String> faults(RunReport run) {
    List<String> faults = new ArrayList<>();
    if (!run.valid()) {
      String what =
          run.integrity() == RunIntegrity.BROKEN
              ? RunIntegrity.BROKEN.sentence
              : "Fails validation";
      faults.add(brief(what + " (" + run.errors().get(0).located() + ")"));
    }
    if (run.seal() != null && run.endedInFailure()) {
      faults.add(brief(RecordDescription.ending(run.seal())));
    }
    return List.copyOf(faults);
  }

  private static String meta(RunMatch match, boolean filtered) {
    RunReport run = match.report();
    List<String> parts = new ArrayList<>();
    run.counts().of(RunCounts.Topic.PRINCIPAL).names().stream()
        .limit(1)
        .forEach(user -> parts.add(VisibleText.clip(user, 24)));
    long forks = run.counts().forks();
    if (filtered && match.calls() > 0 && match.calls() < forks) {
      parts.add(match.calls() + " of " + count(forks, "call"));
    } else if (forks > 0) {
      parts.add(count(forks, "call"));
    }
    if (run.counts().blocked() > 0) {
      parts.add(run.counts().blocked() + " stopped");
    }
    if (run.integrity() == RunIntegrity.UNCHAINED) {
      parts.add("no chain");
    } else if (run.seal() == null) {
      parts.add("open");
    }
    return ReadableNumbers.time(match.latest()) + "\n" + String.join(" · ", parts);
  }

  private static String brief(String text) {
    return VisibleText.clip(
        text.substring(0, Math.min(text.length(), 1_000)).replaceAll("\\s+", " "), 200);
  }
}

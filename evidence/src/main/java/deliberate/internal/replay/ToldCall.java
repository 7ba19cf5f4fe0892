package deliberate.internal.replay;

import deliberate.internal.record.CallState;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.story.CallStories;
import deliberate.internal.story.CallStory;
import deliberate.internal.text.Tone;
import deliberate.internal.text.VisibleText;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A fork or an event, read together with what other runs say of the same call. */
public record ToldCall(ParsedRecord line, @Nullable CallStory story) {
  /** {@code run} is the name of the line's file. */
  public static ToldCall of(String run, ParsedRecord line, CallStories stories) {
    return new ToldCall(line, stories.of(run, line));
  }

  /** The word for its badge. A hold takes its answer's. */
  public CallState state() {
    CallState own = CallState.of(line);
    if (own == CallState.HELD && story != null) {
      return story.holdState();
    }
    return own == CallState.SUCCEEDED && line.wouldHaveStopped() ? CallState.FLAGGED : own;
  }

  public Tone tone() {
    return story != null && (isHold() || story.warning() != null) ? story.tone() : state().tone;
  }

  /** The tool and its arguments; for an answer, those of the call that it answers. */
  public String call() {
    return line.isFork() || story == null || story.call().isEmpty() ? line.call() : story.call();
  }

  /** Why it was stopped or needs a look, and what came of it; null for a plain success. */
  public @Nullable String why() {
    if (story == null) {
      return line.isFork() ? RecordDescription.why(line) : null;
    }
    if (!line.isFork()) {
      return story.outcome();
    }
    String own = RecordDescription.why(line);
    boolean ranWithLeave =
        line.is(RecordField.APPROVAL_STATE, "approved") && CallState.of(line) == story.state();
    if (own == null || (ranWithLeave && !line.isBlocked())) {
      return (story.outcome() + " " + RecordDescription.asides(line)).strip();
    }
    if (isHold() && story.steps().size() > 1) {
      return story.whole();
    }
    String note = isHold() && !story.complete() ? story.ending() : story.warning();
    return note == null ? own : note + ". " + own;
  }

  /** {@link #call} and the words that describe it, in one line of bounded length. */
  public String shortCall() {
    String described = line.description();
    return VisibleText.clip(call(), 160)
        + (described == null ? "" : ": " + VisibleText.clip(described, 100));
  }

  /** {@link #why} in one line of bounded length; empty for a plain success. */
  public String shortWhy() {
    return VisibleText.clip(Objects.requireNonNullElse(why(), ""), 300);
  }

  /** What its run was for. */
  public String heading() {
    if (!line.isFork() && story != null) {
      return state() == CallState.EXPIRED || state() == CallState.VOIDED
          ? "The approval lapsed"
          : "A person answered";
    }
    String task = line.text(RecordField.TASK, "").replaceAll("\\s+", " ");
    return task.isBlank() ? "(no task)" : VisibleText.clip(task, 160);
  }

  private boolean isHold() {
    return CallState.of(line) == CallState.HELD;
  }
}

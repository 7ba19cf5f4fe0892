package deliberate.internal.replay;

import deliberate.internal.record.CallState;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.story.CallStories;
import deliberate.internal.story.CallStory;
import deliberate.internal.text.Tone;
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
    if (own == null) {
      return story.outcome();
    }
    // What matters most comes first, since a list clips the rest.
    if (isHold() && story.steps().size() > 1) {
      return story.outcome() + " " + own;
    }
    String note = isHold() && !story.complete() ? story.ending() : story.warning();
    return note == null ? own : note + ". " + own;
  }

  private boolean isHold() {
    return CallState.of(line) == CallState.HELD;
  }
}

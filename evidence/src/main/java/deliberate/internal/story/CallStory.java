package deliberate.internal.story;

import deliberate.internal.record.CallState;
import deliberate.internal.text.JsonFields;
import deliberate.internal.text.Tone;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the records say of one held call. Its text is untrusted.
 *
 * @param steps the hold, the answer, an expiry or voiding, and the execution, as far as each is
 *     recorded. If a reviewed decision's capability is held in its turn, those steps follow.
 * @param doubts why a run's lines cannot be relied on, by the run's file name
 * @param complete false if some runs could not be looked at, so that a later step may be missing
 * @param runsNothing whether a person left a decision with a choice that has no capability
 */
public record CallStory(
    String approvalId,
    List<StoryStep> steps,
    Map<String, String> doubts,
    boolean complete,
    boolean runsNothing) {

  /** Where the call stands now: the state of its last step. */
  public CallState state() {
    return steps.isEmpty() ? CallState.HELD : steps.get(steps.size() - 1).state();
  }

  /** The word for the hold's own line, which ran nothing: {@link #state} before any execution. */
  public CallState holdState() {
    return steps.stream()
        .map(StoryStep::state)
        .filter(state -> !state.ran())
        .reduce(CallState.HELD, (earlier, later) -> later);
  }

  /** That of {@link #state}, but never green on the word of a run that is in doubt. */
  public Tone tone() {
    return doubts.isEmpty() ? state().tone : Tone.STOPPED;
  }

  /** The tool and its arguments; from the call's own record if that is left. */
  public String call() {
    StoryStep named = first(step -> step.place().fork() > 0);
    if (named == null) {
      named = first(step -> !step.call().isEmpty());
    }
    return named == null ? "" : named.call();
  }

  public @Nullable StoryStep hold() {
    return first(step -> step.state() == CallState.HELD);
  }

  /** The last one, if there are several. */
  public @Nullable StoryStep answer() {
    return steps.stream()
        .filter(step -> step.state() == CallState.APPROVED || step.state() == CallState.REJECTED)
        .reduce((earlier, later) -> later)
        .orElse(null);
  }

  /** What there is to say after the last step; null once the call has run. */
  public @Nullable String ending() {
    CallState state = state();
    if (state.ran()) {
      return null;
    }
    if (runsNothing && state == CallState.APPROVED) {
      return "The choice has no capability, so there is nothing to run";
    }
    if (!complete && (state == CallState.HELD || state == CallState.APPROVED)) {
      return "What followed is not known, as some runs could not be searched";
    }
    return switch (state) {
      case HELD -> "No answer is recorded yet";
      case APPROVED -> "No execution is recorded yet";
      // The first release did not link a call that ran in observe mode to the approval it voided.
      case VOIDED -> "It did not run on this approval";
      default -> "It never ran";
    };
  }

  /** Null unless a step rests on a run that is in doubt. Show it wherever the story is shown. */
  public @Nullable String warning() {
    return doubts.isEmpty() ? null : "Do not rely on this: " + String.join("; ", doubts.values());
  }

  /**
   * All that came after the hold, with any warning: {@code Rejected by ann: Too much. It never
   * ran.}
   */
  public String outcome() {
    StoryStep hold = hold();
    return told(steps.stream().filter(step -> !step.equals(hold)));
  }

  /** {@link #outcome}, with the hold in its place. */
  public String whole() {
    return told(steps.stream());
  }

  public JsonFields json() {
    return new JsonFields()
        .with("approval_id", approvalId)
        .with("state", state().word())
        .with("steps", steps.stream().map(StoryStep::json).toList())
        .with("complete", complete)
        .with("doubts", List.copyOf(doubts.values()));
  }

  /** Leaves out the rule's reason and a success's result, so that a list's row has room. */
  private String told(Stream<StoryStep> wanted) {
    Set<CallState> brief = Set.of(CallState.HELD, CallState.SUCCEEDED);
    String told =
        wanted
            .map(step -> closed(brief.contains(step.state()) ? step.brief() : step.sentence()))
            .collect(Collectors.joining());
    return (closed(warning()) + told + closed(ending())).strip();
  }

  private @Nullable StoryStep first(Predicate<StoryStep> wanted) {
    return steps.stream().filter(wanted).findFirst().orElse(null);
  }

  private static String closed(@Nullable String sentence) {
    return sentence == null ? "" : sentence + (sentence.matches("(?s).*[.!?]") ? " " : ". ");
  }
}

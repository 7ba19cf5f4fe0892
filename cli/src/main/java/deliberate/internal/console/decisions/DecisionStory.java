package deliberate.internal.console.decisions;

import deliberate.decision.DecisionResult;
import deliberate.decision.DecisionResult.Status;
import deliberate.internal.record.CallState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A decision with what people answered and what came of it. Its text is untrusted. */
public record DecisionStory(DecisionResult<String> result, List<DecisionAnswer> answers) {
  static final String OVERRIDDEN = "overridden";

  /** What the judge chose, before any override. */
  public String judged() {
    return result.hitl() == null ? result.decision() : result.hitl().proposed();
  }

  /** The choice as it stands, even if its application has yet to take up an override. */
  public String choice() {
    return answers.stream()
        .filter(answer -> answer.state() == CallState.APPROVED)
        .map(DecisionAnswer::choice)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(result.decision());
  }

  public boolean isOverridden() {
    return !choice().equals(judged());
  }

  public StatusBadge badge() {
    DecisionResult.Execution execution = result.execution();
    if (execution.invoked()) {
      return StatusBadge.of(
          CallState.ofOutcome(Objects.requireNonNullElse(execution.outcome(), "")));
    }
    CallState answered =
        answers.isEmpty() ? CallState.HELD : answers.get(answers.size() - 1).state();
    return switch (result.status()) {
      case COMPLETED -> StatusBadge.COMPLETED;
      case WAITING_FOR_HUMAN -> StatusBadge.of(answered);
      case DENIED -> StatusBadge.of(wasTurnedDown() ? answered : CallState.DENIED);
      case DECISION_FINALIZED ->
          execution.receiptId() == null ? StatusBadge.ADVICE : StatusBadge.of(CallState.NOT_RUN);
    };
  }

  /** Whether its last approval was rejected, expired or was voided. */
  public boolean wasTurnedDown() {
    return !answers.isEmpty()
        && !List.of(CallState.HELD, CallState.APPROVED)
            .contains(answers.get(answers.size() - 1).state());
  }

  /** Whether this word is its status, or says how a person answered on the way there. */
  boolean hasStatus(String word) {
    return badge().word().equals(word)
        || (word.equals(OVERRIDDEN) && isOverridden())
        || answers.stream().anyMatch(answer -> answer.state().word().equals(word));
  }

  /** What followed the policy's word, in order. */
  public List<String> events() {
    List<String> events = new ArrayList<>();
    if (isOverridden() && answers.stream().allMatch(answer -> answer.choice() == null)) {
      events.add(
          "A person chose "
              + choice()
              + " in place of the judge's "
              + judged()
              + ". The release that stored this did not keep their name");
    }
    answers.forEach(answer -> events.add(answer.sentence(judged())));
    DecisionResult.Execution execution = result.execution();
    String detail = execution.detail() == null ? "" : ": " + execution.detail();
    if (execution.invoked()) {
      events.add(
          execution.capability()
              + switch (Objects.requireNonNullElse(execution.outcome(), "")) {
                case "success" -> " ran and succeeded" + detail;
                case "failure" -> " ran and failed" + detail;
                default -> " was started, and its outcome is unknown";
              });
    } else if (wasTurnedDown()) {
      events.add("Nothing ran");
    } else if (result.status() == Status.WAITING_FOR_HUMAN && !answers.isEmpty()) {
      if (!badge().equals(StatusBadge.of(CallState.HELD))) {
        events.add("It goes on when its application resumes it");
      }
    } else if (!detail.isEmpty()) {
      events.add("Nothing ran" + detail);
    }
    return events;
  }
}

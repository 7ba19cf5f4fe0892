package deliberate.api;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A held call and what became of it, as it stood when it was read. Its text is redacted.
 *
 * @param expires when it lapses unless it has been used, whether or not it was approved
 * @param repeat whether the same call was approved and run before
 */
public record Approval(
    String id,
    State state,
    Request request,
    Instant created,
    Instant expires,
    boolean repeat,
    @Nullable Answer answer) {

  /** Only the first two can change. */
  public enum State {
    PENDING,
    /** A person said yes, and the call has not started. */
    APPROVED,
    /** The approved call was started. It never starts again on this approval. */
    USED,
    REJECTED,
    EXPIRED,
    /** A halt came before the call started, or the call ran unanswered in observe mode. */
    VOIDED
  }

  /**
   * What the approver is asked.
   *
   * @param arguments JSON text, or the raw text if the model's was not JSON
   * @param reasoning the agent's own words, or empty; like the alternatives, they are self-report
   * @param hold the rule that held the call, its reason and who should answer
   * @param choices what an answer may choose instead; empty if it is a plain yes or no
   * @param decisionId the {@code approval_pending} record, in the run {@code runId}
   */
  public record Request(
      String tool,
      String arguments,
      String task,
      String reasoning,
      List<Alternative> alternatives,
      @Nullable Double confidence,
      Verdict.Hold hold,
      List<String> choices,
      @Nullable Principal principal,
      @Nullable String conversation,
      String runId,
      String decisionId) {

    public Request {
      alternatives = List.copyOf(alternatives);
      choices = List.copyOf(choices);
    }
  }
}

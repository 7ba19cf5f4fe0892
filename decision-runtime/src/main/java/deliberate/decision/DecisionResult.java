package deliberate.decision;

import deliberate.api.Alternative;
import deliberate.internal.decision.Choices;
import deliberate.internal.decision.RecordJson;
import deliberate.internal.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A decision as it stood when it was read. Only the runtime makes one. Act on {@code decision} only
 * if {@code status} is {@link Status#COMPLETED}.
 *
 * @param id also the {@code decision_id} of its fork in the journal
 * @param alternatives the choices that lost, best first
 * @param candidates every choice with the judge's score, best first
 * @param hitl set once a person has been asked
 * @param latency milliseconds spent choosing, without a review or the capability
 * @param trace the stages that ran, in order
 * @param shadows what each shadow provider would have chosen
 * @param expected the right choice, once {@link History#evaluate} has been told
 */
public record DecisionResult<C>(
    String id,
    C decision,
    double confidence,
    Confidence confidenceDetail,
    String reasoning,
    List<Alternative> alternatives,
    List<Evidence> evidence,
    List<Candidate> candidates,
    @Nullable Critic critic,
    Strategy strategy,
    String provider,
    Risk risk,
    Policy policy,
    Execution execution,
    @Nullable Review hitl,
    Cost cost,
    double latency,
    Provenance provenance,
    List<Step> trace,
    List<Shadow> shadows,
    @Nullable String expected,
    Status status) {

  /** The same result typed by an enum, as after {@link Decisions#resume} or a look-up. */
  public <E extends Enum<E>> DecisionResult<E> as(Class<E> type) {
    return choosing(Choices.constant(type, Choices.word(decision)));
  }

  /** One line of JSON, as {@code decision run --json} prints it. */
  public String toJson() {
    return Json.write(RecordJson.write(choosing(Choices.word(decision))));
  }

  <T> DecisionResult<T> choosing(T choice) {
    return new DecisionResult<>(
        id,
        choice,
        confidence,
        confidenceDetail,
        reasoning,
        alternatives,
        evidence,
        candidates,
        critic,
        strategy,
        provider,
        risk,
        policy,
        execution,
        hitl,
        cost,
        latency,
        provenance,
        trace,
        shadows,
        expected,
        status);
  }

  /** Where a decision stands. */
  public enum Status {
    /** Policy or a person let it stand. {@link Execution} says whether anything ran. */
    COMPLETED,
    /** Policy, a person or the gate said no. */
    DENIED,
    WAITING_FOR_HUMAN,
    /** It was made, but is only advice: nothing executes. */
    DECISION_FINALIZED
  }

  /**
   * How sure the runtime is.
   *
   * @param raw the value that policy saw; it differs from {@code value} only if calibrated
   * @param components of {@code provider}, {@code separation}, {@code evidence_coverage} and {@code
   *     critic_agreement}, those that applied
   */
  public record Confidence(
      double value, Type type, boolean calibrated, double raw, Map<String, Double> components) {
    /** Where a confidence comes from. */
    public enum Type {
      PROVIDER,
      HEURISTIC,
      ENSEMBLE,
      CALIBRATED,
      SELF_REPORTED
    }
  }

  /**
   * A projection of the state: its redacted JSON {@code value}, or the {@code gap} in its place.
   */
  public record Evidence(
      String key, @Nullable Object value, double relevance, @Nullable String gap) {}

  /** A choice and its score, if the judge gave it one. */
  public record Candidate(String choice, @Nullable Double score) {}

  /** A second look at the judge's choice. */
  public record Critic(Verdict verdict, String reason) {
    /** From most agreement to least. */
    public enum Verdict {
      CONFIRM,
      INCONCLUSIVE,
      CHALLENGE
    }
  }

  /** What policy said, before any person or the gate. */
  public record Policy(Action outcome, String reason) {}

  /**
   * What became of the capability.
   *
   * @param authorized whether the gate let it through
   * @param invoked whether its handler was started; it is never started again
   * @param outcome {@code success}, {@code failure}, or {@code unknown} while it runs and after a
   *     crash
   * @param detail the handler's result or exception, or why it was not run
   */
  public record Execution(
      boolean requested,
      boolean authorized,
      @Nullable String capability,
      boolean invoked,
      @Nullable String receiptId,
      @Nullable String outcome,
      @Nullable String detail) {}

  /**
   * The latest question put to a person.
   *
   * @param state {@code pending}, {@code approved}, {@code overridden}, {@code rejected} or {@code
   *     expired}
   * @param proposed the judge's choice, which an override replaces
   */
  public record Review(
      String approvalId,
      String state,
      String proposed,
      @Nullable String actor,
      @Nullable String reason) {}

  /** Tokens spent on this decision, and their price where the provider was given prices. */
  public record Cost(long inputTokens, long outputTokens, @Nullable Double usd) {
    public static final Cost NONE = new Cost(0, 0, null);

    public Cost plus(Cost other) {
      Double sum =
          usd == null ? other.usd : Double.valueOf(usd + (other.usd == null ? 0 : other.usd));
      return new Cost(inputTokens + other.inputTokens, outputTokens + other.outputTokens, sum);
    }
  }

  /** What was asked, by whom and when; {@code name} and {@code version} are the definition's. */
  public record Provenance(
      @Nullable String name,
      @Nullable String version,
      String objective,
      @Nullable String tenant,
      @Nullable String agent,
      Instant at,
      boolean cached) {}

  /** One stage, and what it found. */
  public record Step(String stage, String note) {}

  /** A shadow provider's choice, or its error. It changes nothing. */
  public record Shadow(
      String provider,
      @Nullable String decision,
      @Nullable Double confidence,
      @Nullable String error) {}
}

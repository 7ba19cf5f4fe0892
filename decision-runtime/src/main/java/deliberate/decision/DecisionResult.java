package deliberate.decision;

import deliberate.api.Alternative;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A decision as it stood when it was read: an immutable value. Act on {@link #decision} only if
 * {@link #status} is {@link Status#COMPLETED}. Only the runtime implements this and its parts,
 * which may gain methods.
 *
 * @param <C> the type of the choice
 */
public interface DecisionResult<C> {
  /** Also the {@code decision_id} of its fork in the journal. */
  String id();

  C decision();

  double confidence();

  Confidence confidenceDetail();

  String reasoning();

  /** The choices that lost, best first. */
  List<Alternative> alternatives();

  List<Evidence> evidence();

  /** Every choice with the judge's score, best first. */
  List<Candidate> candidates();

  @Nullable Critic critic();

  Strategy strategy();

  String provider();

  Risk risk();

  Policy policy();

  Execution execution();

  /** Set once a person has been asked. */
  @Nullable Review hitl();

  Cost cost();

  /** Milliseconds spent choosing, without a review or the capability. */
  double latency();

  Provenance provenance();

  /** The stages that ran, in order. */
  List<Step> trace();

  /** What each shadow provider would have chosen. */
  List<Shadow> shadows();

  /** The right choice, once {@link History#evaluate} has been told. */
  @Nullable String expected();

  Status status();

  /** The same result typed by an enum, as after {@link Decisions#resume} or a look-up. */
  <E extends Enum<E>> DecisionResult<E> as(Class<E> type);

  /** One line of JSON, as {@code decision run --json} prints it. */
  String toJson();

  /** Where a decision stands. */
  enum Status {
    /** Policy or a person let it stand. {@link Execution} says whether anything ran, or failed. */
    COMPLETED,
    /** Policy, a person or the gate said no. */
    DENIED,
    WAITING_FOR_HUMAN,
    /** It was made, but is only advice: nothing executes. */
    DECISION_FINALIZED
  }

  /** How sure the runtime is. */
  interface Confidence {
    double value();

    Type type();

    boolean calibrated();

    /** The value that policy saw; it differs from {@link #value} only if calibrated. */
    double raw();

    /**
     * Of {@code provider}, {@code separation}, {@code evidence_coverage} and {@code
     * critic_agreement}, those that applied.
     */
    Map<String, Double> components();

    /** Where a confidence comes from. */
    enum Type {
      PROVIDER,
      HEURISTIC,
      ENSEMBLE,
      CALIBRATED,
      SELF_REPORTED
    }
  }

  /** A projection of the state. */
  interface Evidence {
    String key();

    /** A JSON value, which a result shows redacted. */
    @Nullable Object value();

    double relevance();

    /** Why there is no value. */
    @Nullable String gap();
  }

  /** A choice and its score, if the judge gave it one. */
  interface Candidate {
    String choice();

    @Nullable Double score();
  }

  /** A second look at the judge's choice. */
  interface Critic {
    Verdict verdict();

    String reason();

    /** From most agreement to least. */
    enum Verdict {
      CONFIRM,
      INCONCLUSIVE,
      CHALLENGE
    }
  }

  /** What policy said, before any person or the gate. */
  interface Policy {
    Action outcome();

    String reason();
  }

  /** What became of the capability. */
  interface Execution {
    boolean requested();

    /** Whether the gate let it through. */
    boolean authorized();

    @Nullable String capability();

    /** Whether its handler was started; it is never started again. */
    boolean invoked();

    @Nullable String receiptId();

    /** {@code success}, {@code failure}, or {@code unknown} while it runs and after a crash. */
    @Nullable String outcome();

    /** The handler's result or exception, or why it was not run. */
    @Nullable String detail();
  }

  /** The latest question put to a person. */
  interface Review {
    String approvalId();

    /** One of pending, approved, overridden, rejected and expired. */
    String state();

    /** The judge's choice, which an override replaces. */
    String proposed();

    @Nullable String actor();

    @Nullable String reason();

    /** The review that came first, if a person approved the choice and the gate then held it. */
    @Nullable Review earlier();
  }

  /** Tokens spent, and their price where the provider knows it. */
  interface Cost {
    /** For a provider of your own to report. */
    static Cost of(long inputTokens, long outputTokens, @Nullable Double usd) {
      return new ResultParts.Cost(inputTokens, outputTokens, usd);
    }

    long inputTokens();

    long outputTokens();

    @Nullable Double usd();
  }

  /** What was asked, by whom and when. */
  interface Provenance {
    /** The definition's name. */
    @Nullable String name();

    /** The definition's version. */
    @Nullable String version();

    String objective();

    @Nullable String tenant();

    @Nullable String agent();

    Instant at();

    boolean cached();

    /** The run that holds its record. A trial has none, and release 0.1.0 stored none. */
    @Nullable String runId();
  }

  /** One stage, and what it found. */
  interface Step {
    String stage();

    String note();
  }

  /** A shadow provider's choice, or its error. It changes nothing. */
  interface Shadow {
    String provider();

    @Nullable String decision();

    @Nullable Double confidence();

    @Nullable String error();
  }
}

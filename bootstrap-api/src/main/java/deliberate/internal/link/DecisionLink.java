package deliberate.internal.link;

import deliberate.api.Alternative;
import deliberate.api.Approval;
import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.api.Refusal;
import deliberate.api.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the decision runtime asks of an engine. Methods are added and never changed. */
public interface DecisionLink {
  /** The tool that a review's approval names. */
  String REVIEW_TOOL = "decision.review";

  /** The {@code decisions:} section as JSON text. */
  String definitions();

  /** A tool's kind: {@code read}, {@code write}, {@code destructive} or {@code admin}. */
  String kindOf(String tool);

  /** Who is asking on this thread. */
  Asker asker();

  Map<String, @Nullable Object> redact(Map<String, @Nullable Object> values);

  /** Writes a fork. */
  Recorded write(Choice choice, Outcome outcome);

  /** As {@link #write}, for the runtime of release 0.1.0, which takes only the id. */
  default String record(Choice choice, Outcome outcome) {
    return write(choice, outcome).id();
  }

  /** What the gate would say to {@link #call} now. Nothing is run, held, counted or recorded. */
  Verdict preview(Choice choice, String capability);

  /** Whether every call is halted, so that no review can be opened. */
  boolean isHalted();

  /** Asks a person to confirm the choice or take another of {@code choices}. */
  Approval review(Choice choice, String reason, List<String> choices);

  /** Closes a review that was approved. False if its yes has lapsed. */
  boolean use(String approvalId);

  /**
   * Takes a capability's call through the gate, which must have a rule that allows it by name.
   *
   * @param approvalId set if the gate held this call before
   */
  GateResult call(
      Choice choice,
      String capability,
      @Nullable String approvalId,
      Supplier<@Nullable Object> body);

  /** As {@link #call}, for the runtime of release 0.1.0, which takes only the refusal. */
  default Optional<Refusal> execute(
      Choice choice,
      String capability,
      @Nullable String approvalId,
      Supplier<@Nullable Object> body) {
    return Optional.ofNullable(call(choice, capability, approvalId, body).refusal());
  }

  /**
   * What came back from the gate.
   *
   * @param refusal set if the body was not run
   * @param value what the body returned, or what the gate put in its place
   */
  record GateResult(@Nullable Refusal refusal, @Nullable Object value) {}

  /** A fork, and the run that holds it. */
  record Recorded(String id, String runId) {}

  /** On whose behalf a decision is made. */
  record Asker(@Nullable Principal principal, @Nullable String conversation) {}

  /**
   * A choice, as its record shows it.
   *
   * @param parentId the decision that this record follows from
   * @param arguments JSON values
   * @param summary JSON values, for the record's {@code decision} field
   */
  record Choice(
      Asker asker,
      String objective,
      String action,
      String reasoning,
      List<Alternative> alternatives,
      @Nullable Double confidence,
      String confidenceKind,
      boolean irreversible,
      @Nullable String parentId,
      @Nullable Map<String, @Nullable Object> arguments,
      Map<String, @Nullable Object> summary) {}
}

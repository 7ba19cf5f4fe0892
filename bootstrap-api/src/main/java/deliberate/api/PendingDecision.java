package deliberate.api;

/** A decision whose outcome is not known yet. It is recorded as unknown unless completed. */
public interface PendingDecision {
  /** The {@code decision_id} of its record. */
  String id();

  /**
   * Records the outcome.
   *
   * @throws IllegalStateException if it was already completed, or its run has ended
   */
  void complete(Outcome outcome);
}

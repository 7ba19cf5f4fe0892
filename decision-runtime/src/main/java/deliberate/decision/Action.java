package deliberate.decision;

/** What a decision's policy makes of a choice. */
public enum Action {
  /** It stands, and its capability may go to the gate. */
  ALLOW,
  DENY,
  /** It stands as advice; nothing executes. */
  CRITIQUE,
  /** A person decides. */
  REVIEW,
  /** A person decides, and the result says that it was escalated. */
  ESCALATE,
  /** The application should take its own default path; nothing executes. */
  FALLBACK
}

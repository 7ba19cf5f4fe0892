package example.decisions;

/** What can be done about an incident. */
public enum Remedy {
  RETRY,
  ROLLBACK,
  ESCALATE,
  IGNORE
}

package deliberate.decision;

/** How much harm a wrong choice can do, least first. The application sets it, never a model. */
public enum Risk {
  LOW,
  MEDIUM,
  HIGH,
  /** A person always confirms the choice. */
  CRITICAL
}

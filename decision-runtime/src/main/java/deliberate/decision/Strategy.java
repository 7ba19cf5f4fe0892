package deliberate.decision;

/** How much work goes into a choice. */
public enum Strategy {
  /** Chosen by risk. A result never has it. */
  AUTO,
  /** The judge alone. */
  FAST,
  /** Evidence, judge, confidence. */
  STANDARD,
  /** Evidence, candidates, judge, critic, confidence. */
  DELIBERATE,
  /** As {@link #DELIBERATE}, and then a person confirms. */
  HUMAN_REQUIRED,
  /** The first of the definition's {@code rules} that matches, else the heuristic. No model. */
  RULES
}

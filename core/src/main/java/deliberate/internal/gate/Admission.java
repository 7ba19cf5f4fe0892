package deliberate.internal.gate;

import deliberate.api.Refusal;

/** The gate's answer: a {@link Passage}, or a refusal that is already recorded. */
public sealed interface Admission permits Passage, Admission.Refused {
  /** The tool must not run. */
  record Refused(Refusal refusal) implements Admission {}
}

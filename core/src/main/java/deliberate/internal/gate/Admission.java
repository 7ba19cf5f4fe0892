package deliberate.internal.gate;

import deliberate.api.Refusal;

/** The gate's answer: a {@link AdmittedCall}, or a refusal that is already recorded. */
public sealed interface Admission permits AdmittedCall, Admission.Refused {
  /** The tool must not run. */
  record Refused(Refusal refusal) implements Admission {}
}

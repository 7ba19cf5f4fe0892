package deliberate.internal.gate;

import deliberate.api.Refusal;

/** The gate's answer: an {@link AdmittedCall}, or a refusal that is already recorded. */
public sealed interface Admission permits AdmittedCall, Admission.Refused {
  /** For a caller that is told of a refusal by an exception. */
  default AdmittedCall orThrow() {
    if (this instanceof Refused refused) {
      throw refused.refusal().toException();
    }
    return (AdmittedCall) this;
  }

  /** The tool must not run. */
  record Refused(Refusal refusal) implements Admission {}
}

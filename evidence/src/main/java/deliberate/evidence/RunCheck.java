package deliberate.evidence;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Evidence#check} found.
 *
 * @param outcomes the number of forks with each {@code outcome_status}
 * @param policyViolations the number of forks that violated each rule
 * @param signedBy the base64 of the public key whose signature on the seal holds, or null
 * @param errors faults of schema, chain or seal, each with its file and line
 * @param warnings weak capture and the like, which do not fail a run
 */
public record RunCheck(
    String runId,
    String task,
    long forks,
    Map<String, Long> outcomes,
    Map<String, Long> policyViolations,
    boolean sealed,
    @Nullable String signedBy,
    List<String> errors,
    List<String> warnings) {

  public RunCheck {
    outcomes = Map.copyOf(outcomes);
    policyViolations = Map.copyOf(policyViolations);
    errors = List.copyOf(errors);
    warnings = List.copyOf(warnings);
  }

  public boolean ok() {
    return errors.isEmpty();
  }
}

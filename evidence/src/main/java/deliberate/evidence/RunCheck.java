package deliberate.evidence;

import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunProblem;
import deliberate.internal.check.RunReport;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@link Evidence#check} found. Immutable. */
public final class RunCheck {
  private final RunReport report;
  private final Map<String, Long> outcomes;
  private final Map<String, Long> policyViolations;
  private final Map<String, Long> captureHealth;

  RunCheck(RunReport report) {
    this.report = report;
    outcomes = Map.copyOf(report.counts().of(RunCounts.Topic.STATUS).asMap());
    policyViolations = Map.copyOf(report.counts().of(RunCounts.Topic.VIOLATION).asMap());
    captureHealth = Map.copyOf(report.counts().of(RunCounts.Topic.WEAKNESS).asMap());
  }

  public boolean ok() {
    return report.valid();
  }

  public String runId() {
    return report.id();
  }

  public String task() {
    return report.task();
  }

  public long forks() {
    return report.counts().forks();
  }

  /** The number of forks with each {@code outcome_status}. */
  public Map<String, Long> outcomes() {
    return outcomes;
  }

  /** The number of forks that violated each rule. */
  public Map<String, Long> policyViolations() {
    return policyViolations;
  }

  /** The number of forks with each kind of weak capture, such as {@code empty_alternatives}. */
  public Map<String, Long> captureHealth() {
    return captureHealth;
  }

  public boolean sealed() {
    return report.seal() != null;
  }

  /** The base64 of the public key whose signature on the seal holds, or null. */
  public @Nullable String signedBy() {
    return report.signer() == null ? null : report.signer().base64();
  }

  /** Faults of schema, chain or seal, each with its file and line. */
  public List<String> errors() {
    return located(report.errors());
  }

  /** Weak capture and the like, which do not fail a run. */
  public List<String> warnings() {
    return located(report.warnings());
  }

  @Override
  public String toString() {
    return runId() + ": " + (ok() ? "valid" : errors());
  }

  private List<String> located(List<RunProblem> problems) {
    return problems.stream().map(problem -> problem.in(report.name())).toList();
  }
}

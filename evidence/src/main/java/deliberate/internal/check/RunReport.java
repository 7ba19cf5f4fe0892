package deliberate.internal.check;

import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunSource;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.text.JsonFields;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over a run found.
 *
 * @param foreign whether the file holds something other than records
 * @param seal its seal, read briefly
 * @param signer the key whose signature on the seal holds; it is trusted only if the caller says so
 * @param lastHash the hash of its last line, by which the ledger knows it; empty if it has none
 * @param overlongLine the number of a line that was too long to read past, or 0
 * @param approvals the run's last line about each approval, by id
 */
public record RunReport(
    String name,
    String task,
    boolean foreign,
    RunIntegrity integrity,
    @Nullable ParsedRecord seal,
    @Nullable VerifyingKey signer,
    String lastHash,
    long overlongLine,
    RunCounts counts,
    Map<String, ParsedRecord> approvals,
    List<RunProblem> errors,
    List<RunProblem> warnings) {

  public String id() {
    return RunSource.id(name);
  }

  public boolean valid() {
    return errors.isEmpty();
  }

  public boolean endedInFailure() {
    return seal != null && seal.is(RecordField.STATUS, "failure");
  }

  /** What is wrong at a line. Only the first errors are kept, so the line's own faults stand in. */
  public List<String> problemsAt(long line, List<String> faults) {
    List<String> listed =
        errors.stream().filter(error -> error.line() == line).map(RunProblem::message).toList();
    return listed.isEmpty() ? faults : listed;
  }

  /** Who vouches for an erasure from this run, in words; null if its seal tells of none. */
  public @Nullable String erasure() {
    if (seal == null || seal.items(RecordField.ERASURES).isEmpty() || !valid()) {
      return null;
    }
    return signer == null
        ? "erased, with no signature"
        : "erased, vouched for by " + signer.base64();
  }

  /** The run's figures and its validation, for {@code --json} and for a pack's manifest. */
  public JsonFields json() {
    return new JsonFields()
        .with("run_id", id())
        .with("file", name)
        .with("task", task)
        .withOptional("outcome_status", seal == null ? null : seal.status())
        .withAll(counts.json())
        .with("chain", integrity.word())
        .with("sealed", seal != null)
        .withOptional("signed_by", signer == null ? null : signer.base64())
        .withOptional("erased", erasure() == null ? null : true)
        .with("valid", valid())
        .with("errors", errors.stream().map(RunProblem::json).toList())
        .with("warnings", warnings.stream().map(RunProblem::json).toList());
  }
}

package deliberate.internal.check;

import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RunSource;
import deliberate.internal.signing.VerifyingKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over a run found.
 *
 * @param foreign whether the file holds something other than records
 * @param seal its seal, read briefly
 * @param signer the key whose signature on the seal holds; it is trusted only if the caller says so
 * @param approvals the run's last line about each approval, by id
 */
public record RunReport(
    String name,
    String task,
    boolean foreign,
    RunIntegrity integrity,
    @Nullable ParsedRecord seal,
    @Nullable VerifyingKey signer,
    RunCounts counts,
    NameCounts principals,
    NameCounts conversations,
    Map<String, ParsedRecord> approvals,
    List<RunProblem> errors,
    List<RunProblem> warnings) {

  public String id() {
    return RunSource.id(name);
  }

  public boolean valid() {
    return errors.isEmpty();
  }

  /** The run's figures and its validation, for {@code --json} and for a pack's manifest. */
  public Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("run_id", id());
    json.put("file", name);
    json.put("task", task);
    if (seal != null) {
      json.put("outcome_status", seal.status());
    }
    json.putAll(counts.json());
    json.put("chain", integrity.word());
    json.put("sealed", seal != null);
    if (signer != null) {
      json.put("signed_by", signer.base64());
    }
    json.put("valid", valid());
    json.put("errors", errors.stream().map(RunProblem::json).toList());
    json.put("warnings", warnings.stream().map(RunProblem::json).toList());
    return json;
  }
}

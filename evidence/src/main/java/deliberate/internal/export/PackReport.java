package deliberate.internal.export;

import deliberate.internal.text.JsonFields;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What verifying found. {@code signedBy} is trusted only if the caller gave that key. */
public record PackReport(
    long files,
    long runs,
    @Nullable String signedBy,
    @Nullable String keyId,
    @Nullable ProofReport proofs,
    List<Problem> problems) {
  /** What is wrong with one file, which is named by its path in the pack. */
  public record Problem(String file, String message) {
    public JsonFields json() {
      return new JsonFields().with("file", file).with("message", message);
    }
  }

  public boolean ok() {
    return problems.isEmpty();
  }
}

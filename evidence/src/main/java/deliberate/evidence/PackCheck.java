package deliberate.evidence;

import deliberate.internal.export.PackReport;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@link Evidence#verify} found. Immutable. */
public final class PackCheck {
  /** What is wrong with one file, which is named by its path in the pack. */
  public record Problem(String file, String message) {}

  private final PackReport report;

  PackCheck(PackReport report) {
    this.report = report;
  }

  public boolean ok() {
    return report.ok();
  }

  /** How many files {@code CHECKSUMS.txt} lists. */
  public long files() {
    return report.files();
  }

  public long runs() {
    return report.runs();
  }

  /**
   * The base64 of the public key whose signature holds, or null. Anyone can sign: it says who made
   * the pack only if you gave that key to {@code verify}.
   */
  public @Nullable String signedBy() {
    return report.signedBy();
  }

  /** The name that the signer gave the key, or null. */
  public @Nullable String keyId() {
    return report.keyId();
  }

  /** Empty if the pack holds; at most about 100. */
  public List<Problem> problems() {
    return report.problems().stream()
        .map(each -> new Problem(each.file(), each.message()))
        .toList();
  }

  @Override
  public String toString() {
    return ok() ? "the pack holds" : problems().toString();
  }
}

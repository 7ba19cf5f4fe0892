package deliberate.evidence;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Evidence#verify} found.
 *
 * @param files how many files {@code CHECKSUMS.txt} lists
 * @param signedBy the base64 of the public key whose signature holds, or null. Anyone can sign: it
 *     says who made the pack only if you gave that key to {@code verify}
 * @param keyId the name that the signer gave the key, or null
 * @param problems empty if the pack holds; at most about 100
 */
public record PackCheck(
    long files,
    long runs,
    @Nullable String signedBy,
    @Nullable String keyId,
    List<Problem> problems) {

  /** What is wrong with one file, which is named by its path in the pack. */
  public record Problem(String file, String message) {}

  public PackCheck {
    problems = List.copyOf(problems);
  }

  public boolean ok() {
    return problems.isEmpty();
  }
}

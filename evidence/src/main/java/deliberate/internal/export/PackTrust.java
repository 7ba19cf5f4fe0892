package deliberate.internal.export;

import deliberate.internal.merkle.Checkpoint;
import deliberate.internal.signing.VerifyingKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an auditor has from outside the pack. Each part that is given must hold.
 *
 * @param packKeys one of them signed the pack
 * @param journalKeys one of them signed its checkpoint
 * @param earlier its checkpoint extends this one
 */
public record PackTrust(
    List<VerifyingKey> packKeys, List<VerifyingKey> journalKeys, @Nullable Checkpoint earlier) {
  public PackTrust(List<VerifyingKey> packKeys) {
    this(packKeys, List.of(), null);
  }
}

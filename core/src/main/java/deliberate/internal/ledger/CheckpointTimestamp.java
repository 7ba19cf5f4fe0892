package deliberate.internal.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.journal.format.Sha256;
import deliberate.internal.merkle.Checkpoint;
import deliberate.internal.timestamp.TimestampAuthority;
import java.io.IOException;
import java.net.URI;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An RFC 3161 reply for a checkpoint's whole note. The ledger keeps the newest. */
public record CheckpointTimestamp(String base64) {
  /** The one that is kept, if it is for this checkpoint. */
  public static @Nullable CheckpointTimestamp kept(Ledger ledger, Checkpoint checkpoint) {
    String document = ledger.documents().get(key(checkpoint));
    String start = start(checkpoint);
    return document != null && document.startsWith(start)
        ? new CheckpointTimestamp(document.substring(start.length()))
        : null;
  }

  /** Gives the kept one, or else asks the authority, waits for it, and keeps the reply. */
  public static CheckpointTimestamp obtain(Ledger ledger, Checkpoint checkpoint, URI authority)
      throws IOException {
    CheckpointTimestamp kept = kept(ledger, checkpoint);
    if (kept != null) {
      return kept;
    }
    byte[] reply = new TimestampAuthority(authority).stamp(checkpoint.note().getBytes(UTF_8));
    String base64 = Base64.getEncoder().encodeToString(reply);
    return ledger
        .documents()
        .transact(
            transaction -> {
              transaction.put(key(checkpoint), start(checkpoint) + base64, null);
              return new CheckpointTimestamp(base64);
            });
  }

  public byte[] reply() {
    return Base64.getDecoder().decode(base64);
  }

  /** The checkpoint's summary with this timestamp. */
  public Map<String, Object> summary(StoredCheckpoint checkpoint) {
    Map<String, Object> summary = checkpoint.summary();
    summary.put("timestamp", base64);
    return summary;
  }

  private static String key(Checkpoint checkpoint) {
    return StoredCheckpoint.key(!checkpoint.signatures().isEmpty()) + "-timestamp";
  }

  private static String start(Checkpoint checkpoint) {
    return Sha256.hex(checkpoint.note()) + " ";
  }
}

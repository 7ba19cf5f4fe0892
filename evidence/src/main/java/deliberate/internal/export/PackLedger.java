package deliberate.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.ledger.CheckpointTimestamp;
import deliberate.internal.ledger.FileLedger;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.ledger.StoredCheckpoint;
import deliberate.internal.merkle.Checkpoint;
import deliberate.internal.merkle.MerkleTree;
import deliberate.internal.record.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a pack's proofs are made from. The checkpoint is taken before any run is copied, so a run
 * that it lists as sealed cannot have grown since.
 *
 * @param earlier a checkpoint that the auditor has kept, which this one is to be shown to extend
 */
public record PackLedger(
    Ledger ledger,
    Checkpoint checkpoint,
    @Nullable CheckpointTimestamp timestamp,
    @Nullable Checkpoint earlier) {
  static final String CHECKPOINT = "ledger/checkpoint.txt";
  static final String TIMESTAMP = "ledger/checkpoint.tsr";
  static final String INCLUSION = "ledger/inclusion.jsonl";
  static final String CONSISTENCY = "ledger/consistency.json";

  /** The ledger of the data folder that holds these runs, or null if there is none. */
  public static @Nullable Ledger beside(RunFolder runs) {
    Path dir = runs.folder().getParent();
    return dir != null
            && runs.folder().endsWith("runs")
            && Files.exists(dir.resolve("ledger/entries.jsonl"))
        ? new FileLedger(dir)
        : null;
  }

  /**
   * Takes the newest checkpoint, or makes an unsigned one if the ledger has grown since. Nothing is
   * written, so a backup will do.
   */
  public static PackLedger asItStands(Ledger ledger, @Nullable Checkpoint earlier)
      throws IOException {
    StoredCheckpoint stored = StoredCheckpoint.newest(ledger);
    MerkleTree tree = stored == null ? new MerkleTree() : MerkleTree.restore(stored.tree());
    ledger.readLines(
        stored == null ? Ledger.START : stored.position(),
        line -> tree.append(line.getBytes(UTF_8)));
    Checkpoint checkpoint =
        stored != null && stored.size() == tree.size()
            ? stored.checkpoint()
            : new Checkpoint(
                stored == null ? "deliberate/ledger" : stored.checkpoint().origin(),
                tree.size(),
                tree.root());
    return new PackLedger(
        ledger, checkpoint, CheckpointTimestamp.kept(ledger, checkpoint), earlier);
  }
}

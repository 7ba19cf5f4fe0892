package deliberate.internal.ledger;

import deliberate.internal.journal.format.Timestamps;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.merkle.Checkpoint;
import deliberate.internal.merkle.MerkleTree;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A ledger's newest checkpoint, with what the next is made from. The newest signed one is kept
 * apart, so that a process with no key cannot displace it.
 *
 * @param position where in the ledger the entries after it begin
 * @param tree as {@link MerkleTree#state} gives it
 * @param announced whether it has been handed to a process's event sinks
 */
public record StoredCheckpoint(
    Checkpoint checkpoint, Instant made, long position, String tree, boolean announced) {

  static String key(boolean signed) {
    return signed ? "ledger/signed-checkpoint" : "ledger/unsigned-checkpoint";
  }

  public static @Nullable StoredCheckpoint read(Ledger ledger, boolean signed) throws IOException {
    return parse(ledger, ledger.documents().get(key(signed)));
  }

  /** The one of the two that covers more, or null if none has been made. */
  public static @Nullable StoredCheckpoint newest(Ledger ledger) throws IOException {
    StoredCheckpoint signed = read(ledger, true);
    StoredCheckpoint unsigned = read(ledger, false);
    return signed == null || (unsigned != null && unsigned.size() > signed.size())
        ? unsigned
        : signed;
  }

  public long size() {
    return checkpoint.size();
  }

  public boolean isSigned() {
    return !checkpoint.signatures().isEmpty();
  }

  /** What {@code checkpoint --json} prints, and the {@code data} of an event. */
  public Map<String, Object> summary() {
    Map<String, Object> summary = new LinkedHashMap<>();
    summary.put("origin", checkpoint.origin());
    summary.put("size", size());
    summary.put("root", checkpoint.root().toString());
    summary.put("signed", isSigned());
    summary.put("made", Timestamps.format(made));
    summary.put("checkpoint", checkpoint.note());
    return summary;
  }

  String document() {
    return Json.write(
        Json.object(
            "checkpoint", checkpoint.note(),
            "made", Timestamps.format(made),
            "position", position,
            "tree", tree,
            "announced", announced));
  }

  static @Nullable StoredCheckpoint parse(Ledger ledger, @Nullable String document)
      throws IOException {
    if (document == null) {
      return null;
    }
    String damaged = "the checkpoint in " + ledger.documents().location() + " is damaged: ";
    try {
      Map<String, @Nullable Object> json = Json.parseObject(document);
      Checkpoint checkpoint = Checkpoint.parse(String.valueOf(json.get("checkpoint")));
      MerkleTree tree = MerkleTree.restore(String.valueOf(json.get("tree")));
      if (tree.size() != checkpoint.size() || !tree.root().equals(checkpoint.root())) {
        throw new IOException(damaged + "it does not fit the tree that is kept with it");
      }
      return new StoredCheckpoint(
          checkpoint,
          Instant.parse(String.valueOf(json.get("made"))),
          Long.parseLong(String.valueOf(json.get("position"))),
          tree.state(),
          Boolean.TRUE.equals(json.get("announced")));
    } catch (JsonException | IllegalArgumentException | DateTimeParseException e) {
      throw new IOException(damaged + e.getMessage(), e);
    }
  }
}

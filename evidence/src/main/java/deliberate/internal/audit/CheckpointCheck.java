package deliberate.internal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.audit.AuditFinding.Kind;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.ledger.StoredCheckpoint;
import deliberate.internal.merkle.Checkpoint;
import deliberate.internal.merkle.MerkleTree;
import deliberate.internal.merkle.TreeHash;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.store.StoreException;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hashes the whole ledger, and checks that it extends each checkpoint, stored or kept. */
public final class CheckpointCheck {
  private final Ledger ledger;
  private final List<VerifyingKey> keys;
  private final Consumer<AuditFinding> findings;
  private final MerkleTree tree = new MerkleTree();
  private long unreadable;
  private long signedEntries;

  public CheckpointCheck(Ledger ledger, List<VerifyingKey> keys, Consumer<AuditFinding> findings) {
    this.ledger = ledger;
    this.keys = keys;
    this.findings = findings;
  }

  /** {@code kept} are the auditor's own checkpoints, by the names that findings give them. */
  public void check(Map<String, Checkpoint> kept) throws IOException {
    // They are read before the entries, which can only grow meanwhile.
    Map<String, Checkpoint> all = new LinkedHashMap<>();
    Checkpoint signed = stored(true, "its newest signed checkpoint", all);
    var unused = stored(false, "its newest unsigned checkpoint", all);
    all.putAll(kept);
    Map<Long, @Nullable TreeHash> roots = new HashMap<>();
    all.values().forEach(checkpoint -> roots.put(checkpoint.size(), null));
    roots.put(0L, tree.root());
    ledger.readLines(
        Ledger.START,
        line -> {
          tree.append(line.getBytes(UTF_8));
          unreadable += LedgerEntry.parse(line) == null ? 1 : 0;
          if (roots.containsKey(tree.size())) {
            roots.put(tree.size(), tree.root());
          }
        });
    all.forEach((name, checkpoint) -> compare(name, checkpoint, roots.get(checkpoint.size())));
    if (!keys.isEmpty()) {
      checkSigners(signed, kept);
    }
    if (unreadable > 0) {
      String detail = unreadable + " of the ledger's lines are no entries, and were passed over";
      findings.accept(new AuditFinding(Kind.NOTE, null, detail));
    }
  }

  public long entries() {
    return tree.size();
  }

  /** How many entries the newest stored checkpoint covers, if one of the given keys signed it. */
  public long signedEntries() {
    return signedEntries;
  }

  private @Nullable Checkpoint stored(boolean signed, String name, Map<String, Checkpoint> all) {
    try {
      StoredCheckpoint stored = StoredCheckpoint.read(ledger, signed);
      if (stored != null) {
        all.put(name, stored.checkpoint());
        return stored.checkpoint();
      }
    } catch (IOException | StoreException.Damaged damaged) {
      alarm(String.valueOf(damaged.getMessage()));
    }
    return null;
  }

  private void compare(String name, Checkpoint checkpoint, @Nullable TreeHash root) {
    String start = "the ledger does not extend " + name + ": ";
    if (root == null) {
      alarm(
          "%sit has %d entries where that has %d, so it was rolled back or replaced"
              .formatted(start, tree.size(), checkpoint.size()));
    } else if (!root.equals(checkpoint.root())) {
      alarm(
          "%sits first %d entries have another hash, so it was forked or rebuilt, or this is another ledger"
              .formatted(start, checkpoint.size()));
    }
  }

  private void checkSigners(@Nullable Checkpoint signed, Map<String, Checkpoint> kept) {
    if (signed == null) {
      alarm(
          "the ledger has no signed checkpoint, so anyone could have written it; if it is new, set"
              + " journal.signing_key and run `deliberate checkpoint`");
    } else if (keys.stream().noneMatch(signed::signedBy)) {
      alarm("none of the given keys signed the ledger's newest signed checkpoint");
    } else {
      signedEntries = signed.size();
    }
    kept.forEach(
        (name, checkpoint) -> {
          if (!checkpoint.signatures().isEmpty() && keys.stream().noneMatch(checkpoint::signedBy)) {
            alarm("none of the given keys signed " + name);
          }
        });
  }

  private void alarm(String detail) {
    findings.accept(new AuditFinding(Kind.LEDGER, null, detail));
  }
}

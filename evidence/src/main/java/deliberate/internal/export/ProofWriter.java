package deliberate.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.check.RunReport;
import deliberate.internal.check.RunSelection;
import deliberate.internal.json.Json;
import deliberate.internal.ledger.CheckpointTimestamp;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.merkle.Checkpoint;
import deliberate.internal.merkle.ConsistencyProof;
import deliberate.internal.merkle.MerkleProver;
import deliberate.internal.merkle.TreeHash;
import deliberate.internal.text.JsonFields;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Writes a pack's {@code ledger} folder. It reads the ledger once for each batch of runs. */
final class ProofWriter {
  /** A run's proof takes about 1 KB while it is made, so a batch fills a quarter of the heap. */
  private static final long BATCH = Runtime.getRuntime().maxMemory() / 4096;

  /** What an entry says of the pack's copy of its run, from the least telling to the most. */
  enum Fit {
    UNLISTED,
    OPENED,
    DIFFERS,
    SAME;

    static Fit of(LedgerEntry entry, String lastHash) {
      if (entry instanceof LedgerEntry.Sealed sealed) {
        // A vanished writer's own ending may turn up after the one that stood in for it.
        Fit otherwise = sealed.standInAfter() == null ? DIFFERS : OPENED;
        return sealed.hash().equals(lastHash) ? SAME : otherwise;
      } else if (entry instanceof LedgerEntry.Adopted adopted) {
        return adopted.hash().equals(lastHash) ? SAME : DIFFERS;
      } else if (entry instanceof LedgerEntry.Erased erased) {
        return erased.newHash().equals(lastHash) ? SAME : DIFFERS;
      }
      return entry instanceof LedgerEntry.Opened ? OPENED : UNLISTED;
    }
  }

  private record Found(String lastHash, Fit fit, long index, String line) {}

  private final PackLedger source;
  private final Path pack;
  private final LeftOutRuns.Counter leftOut;
  private final Map<String, Found> batch = new LinkedHashMap<>();
  private final List<String> differing = new ArrayList<>();

  ProofWriter(PackLedger source, RunSelection period, Path pack) throws IOException {
    this.source = source;
    this.pack = pack;
    leftOut = new LeftOutRuns.Counter(period);
    Files.createDirectory(pack.resolve("ledger"));
  }

  void add(RunReport run) throws IOException {
    if (batch.size() >= BATCH) {
      proveBatch(entry -> {});
    }
    leftOut.packed(run.id());
    batch.put(run.id(), new Found(run.lastHash(), Fit.UNLISTED, 0, ""));
  }

  /** Writes what is left, and returns the paths of its files. */
  List<String> finish() throws IOException {
    MerkleProver prover = proveBatch(leftOut::listed);
    List<String> files = new ArrayList<>(List.of(PackLedger.CHECKPOINT, PackLedger.INCLUSION));
    Files.writeString(pack.resolve(PackLedger.CHECKPOINT), source.checkpoint().note());
    CheckpointTimestamp timestamp = source.timestamp();
    if (timestamp != null) {
      Files.write(pack.resolve(PackLedger.TIMESTAMP), timestamp.reply());
      files.add(PackLedger.TIMESTAMP);
    }
    Checkpoint earlier = source.earlier();
    if (earlier != null) {
      Files.writeString(pack.resolve(PackLedger.CONSISTENCY), consistency(prover, earlier));
      files.add(PackLedger.CONSISTENCY);
    }
    return files;
  }

  /** After {@link #finish}: the runs that end otherwise than the ledger says. */
  List<String> differing() {
    return differing;
  }

  /** After {@link #finish}, once. */
  LeftOutRuns leftOut() {
    return leftOut.total();
  }

  private MerkleProver proveBatch(Consumer<LedgerEntry> each) throws IOException {
    Checkpoint checkpoint = source.checkpoint();
    long earlierSize = source.earlier() == null ? 0 : source.earlier().size();
    MerkleProver prover = new MerkleProver();
    source
        .ledger()
        .readLines(
            Ledger.START,
            line -> {
              LedgerEntry entry = LedgerEntry.parse(line);
              if (prover.size() < checkpoint.size()) {
                boolean wanted = entry != null && take(entry, prover.size(), line);
                prover.append(line.getBytes(UTF_8), wanted || prover.size() + 1 == earlierSize);
              }
              if (entry != null) {
                each.accept(entry);
              }
            });
    if (!prover.root().equals(checkpoint.root())) {
      throw PackWriter.refused(
          "the ledger does not match its own checkpoint. Run `deliberate audit`; to export with no proofs, name a copy of the runs folder");
    }
    try (Writer out =
        Files.newBufferedWriter(
            pack.resolve(PackLedger.INCLUSION),
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND)) {
      for (Map.Entry<String, Found> run : batch.entrySet()) {
        Found found = run.getValue();
        if (found.fit() == Fit.DIFFERS) {
          differing.add(run.getKey());
        }
        if (found.fit() != Fit.UNLISTED) {
          JsonFields fields =
              new JsonFields().with("index", found.index()).with("entry", found.line());
          out.write(line(fields, prover.inclusion(found.index()).hashes()));
        }
      }
    }
    batch.clear();
    return prover;
  }

  /** Keeps the entry if it says more of a run in the batch than any before it. */
  private boolean take(LedgerEntry entry, long index, String line) {
    Found best = batch.get(entry.run());
    // As in an audit, a run's first hash stands, and only an erasure replaces it.
    if (best == null || (best.fit() == Fit.DIFFERS && !(entry instanceof LedgerEntry.Erased))) {
      return false;
    }
    Fit fit = Fit.of(entry, best.lastHash());
    if (fit.compareTo(best.fit()) <= 0) {
      return false;
    }
    batch.put(entry.run(), new Found(best.lastHash(), fit, index, line));
    return true;
  }

  private String consistency(MerkleProver prover, Checkpoint earlier) throws IOException {
    if (earlier.origin().equals(source.checkpoint().origin()) && earlier.size() <= prover.size()) {
      ConsistencyProof proof = prover.consistency(earlier.size());
      if (proof.proves(earlier.root(), prover.root())) {
        return line(new JsonFields().with("old_size", earlier.size()), proof.hashes());
      }
    }
    throw PackWriter.refused(
        "the ledger does not extend the given checkpoint; run `deliberate audit --checkpoint FILE`");
  }

  private static String line(JsonFields fields, List<TreeHash> proof) {
    return Json.write(fields.with("proof", proof.stream().map(TreeHash::toString).toList())) + "\n";
  }
}

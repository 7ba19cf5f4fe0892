package deliberate.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.merkle.Checkpoint;
import deliberate.internal.merkle.ConsistencyProof;
import deliberate.internal.merkle.InclusionProof;
import deliberate.internal.merkle.TreeHash;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import deliberate.internal.timestamp.TimestampReply;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks the {@code ledger} folder of a pack whose files are all plain, and as they were listed.
 */
final class ProofVerifier {
  private static final int MAX_BYTES = 64 * 1024;

  private final Path pack;
  private final BiConsumer<String, String> problems;
  private long proved;
  private long erased;

  /** {@code problems} takes a path in the pack and what is wrong with it. */
  ProofVerifier(Path pack, BiConsumer<String, String> problems) {
    this.pack = pack;
    this.problems = problems;
  }

  /**
   * Returns null if the pack has no checkpoint that can be read.
   *
   * @param lastHashes the hash of each run's last line, by its path; proved runs are taken out
   */
  @Nullable ProofReport verify(
      Map<String, String> lastHashes, @Nullable LeftOutRuns leftOut, PackTrust trust)
      throws IOException {
    if (!has(PackLedger.CHECKPOINT)) {
      if (leftOut != null || !trust.journalKeys().isEmpty() || trust.earlier() != null) {
        problems.accept(
            PackLedger.CHECKPOINT, "it is missing, so the pack proves nothing of the ledger");
      }
      return null;
    }
    byte[] note = read(PackLedger.CHECKPOINT);
    Checkpoint checkpoint;
    try {
      checkpoint = Checkpoint.parse(new String(note, UTF_8));
    } catch (IllegalArgumentException e) {
      problems.accept(PackLedger.CHECKPOINT, String.valueOf(e.getMessage()));
      return null;
    }
    if (!trust.journalKeys().isEmpty()
        && trust.journalKeys().stream().noneMatch(checkpoint::signedBy)) {
      problems.accept(PackLedger.CHECKPOINT, "none of the given journal keys signed it");
    }
    checkInclusion(checkpoint, lastHashes);
    Checkpoint earlier = trust.earlier();
    if (earlier != null) {
      checkConsistency(checkpoint, earlier);
    }
    return new ProofReport(checkpoint, proved, erased, leftOut, timestamp(note));
  }

  private void checkInclusion(Checkpoint checkpoint, Map<String, String> lastHashes)
      throws IOException {
    if (!has(PackLedger.INCLUSION)) {
      problems.accept(PackLedger.INCLUSION, "it is missing");
      return;
    }
    try (RunReader lines =
        RunReader.brief(Files.newInputStream(pack.resolve(PackLedger.INCLUSION)))) {
      for (RunLine line = lines.next(); line != null; line = lines.next()) {
        try {
          checkEntry(checkpoint, Json.parse(line.bytes()), lastHashes);
        } catch (JsonException | IllegalArgumentException e) {
          problems.accept(
              PackLedger.INCLUSION, "line " + line.number() + " is not an entry with its proof");
        }
      }
      if (lines.overlongLine() > 0) {
        problems.accept(PackLedger.INCLUSION, "line " + lines.overlongLine() + " is too long");
      }
    }
  }

  private void checkEntry(
      Checkpoint checkpoint, @Nullable Object json, Map<String, String> lastHashes) {
    String line = String.valueOf(Json.at(json, "entry"));
    LedgerEntry entry = LedgerEntry.parse(line);
    if (entry == null) {
      throw new IllegalArgumentException("no entry");
    }
    String path = "runs/" + entry.run() + RunSource.SUFFIX;
    String lastHash = lastHashes.remove(path);
    var proof = new InclusionProof(number(json, "index"), checkpoint.size(), hashes(json));
    if (lastHash == null) {
      problems.accept(path, "it is missing, or has two proofs in " + PackLedger.INCLUSION);
    } else if (!proof.proves(line.getBytes(UTF_8), checkpoint.root())) {
      problems.accept(path, "its proof does not lead to the checkpoint");
    } else if (ProofWriter.Fit.of(entry, lastHash) == ProofWriter.Fit.DIFFERS) {
      problems.accept(path, "it was changed: the ledger lists it with another last line");
    } else if (ProofWriter.Fit.of(entry, lastHash) == ProofWriter.Fit.SAME) {
      proved++;
      erased += entry instanceof LedgerEntry.Erased ? 1 : 0;
    }
  }

  private void checkConsistency(Checkpoint checkpoint, Checkpoint earlier) throws IOException {
    try {
      List<TreeHash> hashes = List.of();
      if (earlier.size() > 0 && earlier.size() < checkpoint.size()) {
        Object json = has(PackLedger.CONSISTENCY) ? Json.parse(read(PackLedger.CONSISTENCY)) : null;
        if (json == null || number(json, "old_size") != earlier.size()) {
          problems.accept(
              PackLedger.CONSISTENCY,
              "it holds no proof for the given checkpoint; ask for an export with --checkpoint and that file");
          return;
        }
        hashes = hashes(json);
      }
      var proof = new ConsistencyProof(earlier.size(), checkpoint.size(), hashes);
      if (!earlier.origin().equals(checkpoint.origin())
          || !proof.proves(earlier.root(), checkpoint.root())) {
        problems.accept(PackLedger.CHECKPOINT, "it does not extend the given checkpoint");
      }
    } catch (JsonException | IllegalArgumentException e) {
      problems.accept(PackLedger.CONSISTENCY, "it is not a proof");
    }
  }

  private @Nullable Instant timestamp(byte[] note) {
    try {
      return has(PackLedger.TIMESTAMP)
          ? TimestampReply.timeOf(read(PackLedger.TIMESTAMP), note)
          : null;
    } catch (IOException e) {
      problems.accept(PackLedger.TIMESTAMP, String.valueOf(e.getMessage()));
      return null;
    }
  }

  private boolean has(String path) {
    return Files.isRegularFile(pack.resolve(path));
  }

  /** A longer file is cut, and then fails as any damaged one does. */
  private byte[] read(String path) throws IOException {
    try (InputStream in = Files.newInputStream(pack.resolve(path))) {
      return in.readNBytes(MAX_BYTES + 1);
    }
  }

  private static long number(@Nullable Object json, String name) {
    return Long.parseLong(String.valueOf(Json.at(json, name)));
  }

  private static List<TreeHash> hashes(@Nullable Object json) {
    if (Json.at(json, "proof") instanceof List<?> hashes) {
      return hashes.stream().map(hash -> TreeHash.parse(String.valueOf(hash))).toList();
    }
    throw new IllegalArgumentException("no proof");
  }
}

package deliberate.internal.journal.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Outcome;
import deliberate.internal.file.AppendFile;
import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.journal.HashChain;
import deliberate.internal.journal.IntentLog;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.format.ProcessFields;
import deliberate.internal.journal.format.Seal;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.json.JsonLine;
import deliberate.internal.ledger.LedgerEntry;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finishes the files of writers that died: their unfinished calls become unknown forks, and nothing
 * is run again. It is safe to repeat, to interrupt, and to run beside live writers.
 */
public final class Recovery {
  /**
   * What was done.
   *
   * @param problems one sentence for each log that was left as it is
   */
  public record Report(List<Recovered> runs, int liveWriters, List<String> problems) {}

  /** One file that was sealed; {@code tornTail} is where its unfinished last line now is. */
  public record Recovered(String runId, int unknownForks, @Nullable Path tornTail) {}

  /** Logs of another engine in this JVM. Closing them would drop that engine's locks. */
  private static final Map<Path, RandomAccessFile> NEVER_CLOSED = new ConcurrentHashMap<>();

  private final Journal journal;
  private final List<Recovered> runs = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private int liveWriters;

  Recovery(Journal journal) {
    this.journal = journal;
  }

  public static Report run(Journal journal) throws IOException {
    return new Recovery(journal).run();
  }

  private Report run() throws IOException {
    Path folder = journal.dir().resolve(IntentLog.FOLDER);
    File[] logs = folder.toFile().listFiles();
    if (logs != null && Arrays.toString(logs).contains(".jsonl")) {
      Arrays.sort(logs);
      synchronized (Recovery.class) {
        // One recovery at a time, since a writer that died while compacting leaves two logs.
        try (var turn = new RandomAccessFile(folder.resolve("recovery.lock").toFile(), "rw")) {
          turn.getChannel().lock();
          recover(logs);
        }
      }
    }
    return new Report(runs, liveWriters, problems);
  }

  private void recover(File[] logs) throws IOException {
    Map<String, Map<String, @Nullable Object>> entries = new LinkedHashMap<>();
    List<Path> dead = new ArrayList<>();
    for (File log : logs) {
      // An empty log is one that its writer has not locked yet, or has just given up.
      if (log.getName().endsWith(".jsonl") && log.length() > 0) {
        try {
          if (readIfDead(log.toPath(), entries)) {
            dead.add(log.toPath());
          }
        } catch (IOException | JsonException e) {
          problems.add(log + " was left as it is: " + e.getMessage());
        }
      }
    }
    Map<Object, List<Map<String, @Nullable Object>>> intents = new LinkedHashMap<>();
    for (Map<String, @Nullable Object> entry : entries.values()) {
      if (entry.get("run_id") instanceof String run) {
        intents.computeIfAbsent(run, unused -> new ArrayList<>()).add(entry);
      }
    }
    for (Map<String, @Nullable Object> entry : entries.values()) {
      if (entry.get("open") instanceof String run) {
        finish(run, entry, intents.getOrDefault(run, List.of()));
      }
    }
    if (!dead.isEmpty()) {
      journal.forceEntered();
    }
    for (Path log : dead) {
      Files.deleteIfExists(log);
    }
  }

  private boolean readIfDead(Path log, Map<String, Map<String, @Nullable Object>> entries)
      throws IOException, JsonException {
    byte[] bytes = IntentLog.OWN.contains(log) || NEVER_CLOSED.containsKey(log) ? null : read(log);
    if (bytes == null) {
      liveWriters++;
      return false;
    }
    String text = new String(bytes, UTF_8);
    // A torn last line is an intent whose call never started.
    List<String> lines = text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    if (!lines.isEmpty() && !lines.get(0).equals(IntentLog.HEADER)) {
      throw new IOException("it is not an intent log that this version can read");
    }
    for (String line : lines) {
      Map<String, @Nullable Object> entry = Json.parseObject(line);
      if (entry.get("drop") instanceof String id) {
        entries.remove(id);
      } else if (entry.getOrDefault("open", entry.get("decision_id")) instanceof String id) {
        entries.put(id, entry);
      }
    }
    return true;
  }

  /** The log's bytes, or null if its writer still holds the lock. */
  private static byte @Nullable [] read(Path log) throws IOException {
    RandomAccessFile file = new RandomAccessFile(log.toFile(), "r");
    try {
      if (file.getChannel().tryLock(0, Long.MAX_VALUE, true) == null) {
        return null;
      }
      byte[] bytes = new byte[Math.toIntExact(file.length())];
      file.readFully(bytes);
      return bytes;
    } catch (OverlappingFileLockException sameJvm) {
      NEVER_CLOSED.put(log, file);
      return null;
    } finally {
      if (!NEVER_CLOSED.containsKey(log)) {
        file.close();
      }
    }
  }

  private void finish(
      String runId,
      Map<String, @Nullable Object> opening,
      List<Map<String, @Nullable Object>> intents)
      throws IOException {
    if (!runId.matches("run_[0-9a-z]+")) {
      problems.add("an intent log names a run that no writer would: it was skipped");
      return;
    }
    Path path = Journal.runFile(journal.dir(), runId);
    if (!Files.exists(path)) {
      if (intents.isEmpty()) {
        return;
      }
      OwnerOnlyFiles.createFile(path);
    }
    String task = String.valueOf(opening.get("task"));
    String provenance = String.valueOf(opening.get("provenance"));
    String previous = opening.get("previous") instanceof String id ? id : null;
    Recovered recovered = finish(runId, path, task, provenance, previous, intents);
    if (recovered != null) {
      runs.add(recovered);
    }
    // Also if it was sealed already, as its writer may have died before it entered that.
    String hash = Sha256.hex(new UnsealedFile(path).lastLine);
    journal.enter(
        ProcessFields.areOfFirstRelease(provenance)
            ? new LedgerEntry.Adopted(runId, hash)
            : new LedgerEntry.Sealed(runId, hash));
  }

  /** Adds the forks that a file lacks, and its seal. Returns null if it was sealed already. */
  @Nullable Recovered finish(
      String runId,
      Path path,
      String task,
      String provenance,
      @Nullable String previous,
      List<Map<String, @Nullable Object>> intents)
      throws IOException {
    UnsealedFile left = new UnsealedFile(path);
    if (left.sealed) {
      return null;
    }
    AppendFile file = new AppendFile(path);
    try {
      Path tornTail = null;
      if (file.length() > left.wholeBytes) {
        tornTail = journal.dir().resolve("torn").resolve(runId + "." + journal.ids().next("tail"));
        try (InputStream in = new FileInputStream(path.toFile())) {
          in.skipNBytes(left.wholeBytes);
          Files.write(OwnerOnlyFiles.createFile(tornTail), in.readAllBytes());
        }
        file.cutTo(left.wholeBytes);
      }
      HashChain chain = new HashChain(file, previous);
      chain.resume(left.lines, left.lastLine);
      int unknown = 0;
      for (Map<String, @Nullable Object> intent : intents) {
        if (!left.decisionIds.contains(intent.get("decision_id"))) {
          intent.put("outcome_status", "unknown");
          intent.put("outcome_summary", "The process ended before the outcome was recorded");
          String line = Json.write(intent);
          chain.append(JsonLine.of(line.substring(0, line.length() - 1)));
          unknown++;
        }
      }
      Seal seal = new Seal(task, provenance, left.forks + unknown, true, Map.of());
      Outcome outcome = Outcome.unknown("The process ended without sealing the run");
      JsonLine line =
          seal.line(journal.ids().next("dec"), runId, journal.now(), outcome, journal.redaction());
      file.force(chain.seal(line, journal.signingKey()));
      return new Recovered(runId, unknown, tornTail);
    } finally {
      file.close();
    }
  }
}

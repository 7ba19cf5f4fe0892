package deliberate.internal.journal;

import deliberate.api.Outcome;
import deliberate.internal.file.AppendFile;
import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.journal.format.Excerpts;
import deliberate.internal.journal.format.RedactedFork;
import deliberate.internal.journal.format.Seal;
import deliberate.internal.json.JsonLine;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.redaction.Redaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One open run file. Once it is ending it takes no new forks, and is sealed after the last. */
final class RunFile {
  private record Unwritten(RedactedFork draft, JsonLine line) {}

  final String id;
  private final Journal journal;
  private final String task;
  private final AppendFile file;
  private final HashChain chain;
  private final Set<Intent> unfinished = new LinkedHashSet<>();
  private final Deque<Unwritten> unwritten = new ArrayDeque<>(2);

  /** The seal repeats the task and has the answer, and either may echo a call's secret. */
  private final Redaction ofSeal;

  private long forks;
  private int forcing;
  private @Nullable Outcome ending;
  private boolean sealed;
  private volatile long usedAt = System.nanoTime();

  RunFile(Journal journal, String id, String task, @Nullable String previous) throws IOException {
    this.journal = journal;
    this.id = id;
    ofSeal = journal.redaction();
    this.task = Excerpts.shorten(ofSeal.text(task));
    // The entry comes first, so that no file exists which recovery would not seal.
    JsonWriter entry = new JsonWriter().begin().field("open", id).field("task", this.task);
    entry.field("previous", previous).field("provenance", journal.provenance().fields()).end();
    journal.intents.add(id, entry.line().add('\n'), false, usedAt);
    try {
      Path path = Journal.runFile(journal.dir(), id);
      RunChangeList.apply(path, () -> OwnerOnlyFiles.createFile(path));
      try {
        journal.enter(new LedgerEntry.Opened(id));
      } catch (IOException e) {
        Files.deleteIfExists(path);
        throw e;
      }
      file = new AppendFile(path);
    } catch (IOException e) {
      journal.intents.drop(id);
      throw e;
    }
    chain = new HashChain(file, previous);
  }

  long usedAt() {
    return usedAt;
  }

  /** Takes a fork on, or returns null if the run must go on in a new file. */
  @Nullable Intent reserve(RedactedFork draft, boolean isCall) throws IOException {
    long now = System.nanoTime();
    synchronized (this) {
      if (ending == null && file.length() < Journal.MAX_FILE_BYTES && !file.isDeleted(now)) {
        flush();
        usedAt = now;
        Intent intent = new Intent(this, draft, isCall, now);
        unfinished.add(intent);
        return intent;
      }
      if (ending == null) {
        ending = Outcome.unknown("The run goes on in a linked file");
      }
    }
    sealIfDone();
    return null;
  }

  boolean complete(Intent intent, Outcome outcome, @Nullable Long durationMillis) {
    try {
      return write(intent, outcome, durationMillis);
    } catch (IOException e) {
      journal.report(e);
      return true;
    }
  }

  /** If this throws, the line is kept and goes before the next one. */
  boolean write(Intent intent, Outcome outcome, @Nullable Long durationMillis) throws IOException {
    JsonLine line;
    synchronized (intent) {
      line = intent.draft.finish(outcome, durationMillis);
    }
    boolean force = journal.forces(intent.draft.important);
    try {
      long length;
      synchronized (this) {
        if (!unfinished.remove(intent)) {
          return false;
        }
        unwritten.add(new Unwritten(intent.draft, line));
        flush();
        if (!force) {
          return true;
        }
        length = file.length();
        forcing++;
      }
      force(length);
      return true;
    } finally {
      sealIfDone();
    }
  }

  boolean withdraw(Intent intent) {
    synchronized (this) {
      if (!unfinished.remove(intent)) {
        return false;
      }
    }
    try {
      journal.intents.drop(intent.draft.id);
    } catch (IOException e) {
      journal.report(e);
    }
    sealIfDone();
    return true;
  }

  /** Writes open decisions as unknown, and calls in flight too if they are being given up. */
  void end(Outcome outcome, boolean giveUpCalls) {
    ArrayList<Intent> left;
    synchronized (this) {
      if (ending == null) {
        ending = outcome;
      }
      left = new ArrayList<>(unfinished);
    }
    for (Intent intent : left) {
      if (giveUpCalls || !intent.isCall) {
        complete(intent, Outcome.unknown("The run ended before the outcome was known"), null);
      }
    }
    sealIfDone();
  }

  synchronized boolean isEnding() {
    return ending != null;
  }

  synchronized boolean hasCallsInFlight() {
    for (Intent intent : unfinished) {
      if (intent.isCall) {
        return true;
      }
    }
    return false;
  }

  private void flush() throws IOException {
    for (Unwritten next; (next = unwritten.peek()) != null; unwritten.remove()) {
      chain.append(next.line());
      ofSeal.learnFrom(next.draft().redaction);
      forks += next.draft().event ? 0 : 1;
      journal.intents.finished(next.draft().id);
    }
  }

  private void force(long length) throws IOException {
    try {
      file.force(length);
    } finally {
      synchronized (this) {
        forcing--;
      }
    }
  }

  /** If the seal cannot be written, the file stays open and the journal tries again later. */
  private synchronized void sealIfDone() {
    if (ending == null || sealed || !unfinished.isEmpty() || forcing > 0) {
      return;
    }
    try {
      flush();
      String provenance = journal.provenance().fields();
      Seal seal = new Seal(ofSeal.withoutEchoes(task), provenance, forks, false, journal.hooked);
      JsonLine line = seal.line(journal.ids().next("dec"), id, journal.now(), ending, ofSeal);
      long length = chain.seal(line, journal.signingKey());
      sealed = true;
      try {
        if (journal.forces(true)) {
          file.force(length);
        }
      } finally {
        file.close();
        journal.sealed(this, chain.lastHash());
      }
    } catch (IOException e) {
      journal.report(e);
    }
  }
}

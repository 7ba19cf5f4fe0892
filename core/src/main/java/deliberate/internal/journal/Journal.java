package deliberate.internal.journal;

import deliberate.api.Outcome;
import deliberate.internal.config.Config;
import deliberate.internal.config.JournalConfig;
import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.format.PolicyText;
import deliberate.internal.journal.format.ProcessFields;
import deliberate.internal.journal.format.RecordContext;
import deliberate.internal.journal.format.SortableIds;
import deliberate.internal.journal.shipping.RunShipper;
import deliberate.internal.ledger.FileLedger;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.notice.Notices;
import deliberate.internal.redaction.Redaction;
import deliberate.internal.redaction.Redactor;
import deliberate.internal.signing.SigningKey;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One process's run files under {@code dir}. Nothing is made on disk before the first line. */
public final class Journal {
  static final long MAX_FILE_BYTES = 64 << 20;
  static final int MAX_OPEN_FILES = 1_000;

  private static final long IDLE_NANOS = TimeUnit.HOURS.toNanos(6);
  private static final long SWEEP_NANOS = TimeUnit.SECONDS.toNanos(10);
  private static final long CLOSE_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final Path dir;
  private final SortableIds ids;
  final IntentLog intents;
  private final @Nullable SigningKey signingKey;
  final Map<String, String> hooked = new ConcurrentSkipListMap<>();

  private final List<String> gaps = new ArrayList<>();
  private final Config config;
  private final Clock clock;
  private final Redactor redactor;
  private final Notices notices;
  private final @Nullable RunShipper shipper;
  private final FileLedger localLedger;
  private final Set<RunFile> open = ConcurrentHashMap.newKeySet();
  private volatile @Nullable ProcessFields provenance;
  private volatile long sweptAt = System.nanoTime();
  private volatile int sweepAtSize = MAX_OPEN_FILES;
  private volatile boolean closed;
  private volatile boolean hasWritten;

  /** With a shipper, each file is also copied to the fleet's store. */
  public Journal(
      Config config,
      Clock clock,
      Redactor redactor,
      Notices notices,
      @Nullable RunShipper shipper) {
    this.shipper = shipper;
    this.config = config;
    this.clock = clock;
    this.redactor = redactor;
    this.notices = notices;
    dir = config.dir();
    localLedger = new FileLedger(dir);
    ids = new SortableIds(clock);
    intents = new IntentLog(dir, ids);
    Path key = config.journal().signingKey();
    signingKey = key == null ? null : SigningKey.read(key);
  }

  public static Path runFile(Path dir, String runId) {
    return dir.resolve("runs").resolve(runId + ".jsonl");
  }

  /** An I/O fault in words; the JDK's own message is often only a path. */
  public static String cause(IOException e) {
    if (e instanceof AccessDeniedException) {
      return e.getMessage() + ": permission denied";
    }
    if (e instanceof FileAlreadyExistsException) {
      return e.getMessage() + ": a file is in the way";
    }
    return e instanceof NoSuchFileException
        ? e.getMessage() + ": no such file or folder"
        : String.valueOf(e.getMessage());
  }

  public Path dir() {
    return dir;
  }

  public @Nullable SigningKey signingKey() {
    return signingKey;
  }

  public SortableIds ids() {
    return ids;
  }

  /** The ledger that lists this process's runs: the fleet's, or else the folder's. */
  public Ledger ledger() {
    return shipper == null ? localLedger : shipper.ledger();
  }

  /** Lists a run of this folder. In a fleet this does nothing, as shipping lists it. */
  public void enter(LedgerEntry entry) throws IOException {
    if (shipper == null) {
      localLedger.add(entry);
    }
  }

  /** Makes what {@link #enter} was given survive a power cut, as far as the config asks. */
  public void forceEntered() throws IOException {
    localLedger.release(forces(true));
  }

  /** In a fleet, returns once the store has what this process has written. */
  public void shipNow() {
    if (shipper != null) {
      shipper.ship();
    }
  }

  public RunLog newRun() {
    return new RunLog(this, ids.next("run"));
  }

  /** Starts a line, with a new id and the present time. */
  public Fork fork(RecordContext context, String source) {
    Instant at = now();
    return new Fork(ids.next("dec", at.toEpochMilli()), at, context, source);
  }

  /** Notes a framework that this process has hooked, for its seals. */
  public void hooked(String framework, String version) {
    hooked.put(framework, version);
  }

  /** Framework versions by name. */
  public Map<String, String> hooked() {
    return new TreeMap<>(hooked);
  }

  /** Notes something that this process knows that it does not guard. */
  public synchronized void gap(String finding) {
    gaps.add(finding);
  }

  public synchronized List<String> gaps() {
    return List.copyOf(gaps);
  }

  /** Whether it has opened a run. */
  public boolean hasWritten() {
    return hasWritten;
  }

  /** Leaves no second copy of a finished call, which pruning its run would miss. */
  public void forgetFinishedIntents() {
    try {
      intents.forgetFinished();
    } catch (IOException e) {
      report(e);
    }
  }

  /** Warns of a write that failed when it was too late to stop the tool, or not our place to. */
  public void report(IOException e) {
    notices.warnOnce(
        "journal " + e.getClass(), "the journal in " + dir + " cannot be written: " + cause(e));
  }

  /** Seals every file. Calls in flight get a moment to finish, and are then written as unknown. */
  public void close() {
    closed = true;
    long deadline = System.nanoTime() + CLOSE_WAIT_NANOS;
    for (RunFile file : open) {
      while (file.hasCallsInFlight() && deadline - System.nanoTime() > 0) {
        LockSupport.parkNanos(1_000_000);
      }
      file.end(Outcome.unknown("The process ended before the run did"), true);
    }
    try {
      intents.closeIfIdle();
      forceEntered();
    } catch (IOException e) {
      report(e);
    }
  }

  boolean isClosed() {
    return closed;
  }

  public Instant now() {
    return clock.instant();
  }

  public Redaction redaction() {
    return redactor.begin();
  }

  boolean forces(boolean important) {
    JournalConfig.Sync sync = config.journal().sync();
    return sync == JournalConfig.Sync.ALWAYS || (important && sync == JournalConfig.Sync.IMPORTANT);
  }

  ProcessFields provenance() {
    ProcessFields known = provenance;
    if (known == null) {
      known = ProcessFields.of(config, Path.of("").toAbsolutePath(), System.getenv());
      provenance = known;
    }
    return known;
  }

  RunFile open(String id, String task, @Nullable String previous) throws IOException {
    sweep();
    RunFile file = new RunFile(this, id, task, previous);
    open.add(file);
    if (shipper != null) {
      shipper.watch(id);
    } else if (!hasWritten) {
      RunShipper.writtenWithout(dir);
    }
    hasWritten = true;
    return file;
  }

  void sealed(RunFile file, String hash) throws IOException {
    open.remove(file);
    // Until its intent is dropped, recovery would enter the seal.
    enter(new LedgerEntry.Sealed(file.id, hash));
    intents.drop(file.id);
    if (closed) {
      intents.closeIfIdle();
      forceEntered();
    }
    if (shipper != null) {
      shipper.sealed(file.id);
    }
  }

  /** Keeps the text that records name by its digest. */
  void keep(PolicyText policy) throws IOException {
    Path file = dir.resolve("policies").resolve(policy.digest() + ".json");
    if (!file.toFile().exists()) {
      replace(file, policy.bytes());
    }
  }

  /** Writes a file beside the runs, so that a reader finds all of it or what was there before. */
  public void replace(Path file, byte[] content) throws IOException {
    Path draft = OwnerOnlyFiles.createFile(file.resolveSibling("." + ids.next("draft")));
    // A stream, unlike a channel, is not closed by the calling thread's interrupt.
    try {
      try (OutputStream out = new FileOutputStream(draft.toFile())) {
        out.write(content);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Seals runs that nobody will end. One that is still in use goes on in a linked file. */
  private void sweep() throws IOException {
    long now = System.nanoTime();
    if (open.size() < sweepAtSize && now - sweptAt < SWEEP_NANOS) {
      return;
    }
    sweptAt = now;
    Outcome abandoned = Outcome.unknown("The run was idle and was sealed");
    RunFile stalest = null;
    for (RunFile file : open) {
      if (now - file.usedAt() > IDLE_NANOS) {
        file.end(abandoned, true);
      } else if (!file.hasCallsInFlight()) {
        if (file.isEnding()) {
          file.end(abandoned, false);
        } else if (stalest == null || file.usedAt() - stalest.usedAt() < 0) {
          stalest = file;
        }
      }
    }
    if (open.size() >= MAX_OPEN_FILES && stalest != null) {
      stalest.end(abandoned, false);
    }
    // While every file waits for a call, looking again for each new run would find nothing.
    int next = stalest == null ? open.size() + 100 : 0;
    sweepAtSize = Math.min(Math.max(next, MAX_OPEN_FILES), 10 * MAX_OPEN_FILES);
    if (open.size() >= 10 * MAX_OPEN_FILES) {
      throw new IOException(open.size() + " runs are open, and none can be sealed");
    }
  }
}

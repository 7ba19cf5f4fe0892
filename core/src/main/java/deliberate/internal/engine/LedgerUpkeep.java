package deliberate.internal.engine;

import deliberate.internal.config.EventType;
import deliberate.internal.event.EventSinks;
import deliberate.internal.journal.Journal;
import deliberate.internal.ledger.CheckpointTimestamp;
import deliberate.internal.ledger.Checkpointer;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.ledger.StoredCheckpoint;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.store.StoreException;
import deliberate.internal.thread.BackgroundTasks;
import deliberate.internal.thread.DaemonThreads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A process's work on the ledger that no call waits for: forcing it to disk, and checkpoints. */
final class LedgerUpkeep {
  private static final Duration CLOSING_PATIENCE = Duration.ofSeconds(3);

  final Checkpointer checkpointer;
  private final Journal journal;
  private final RedactedWarnings warnings;
  private final @Nullable URI authority;
  private final @Nullable EventSinks events;
  private long lookedAt = System.nanoTime();

  LedgerUpkeep(
      Journal journal,
      @Nullable URI authority,
      Clock clock,
      @Nullable EventSinks events,
      RedactedWarnings warnings) {
    this.journal = journal;
    this.warnings = warnings;
    this.authority = authority;
    this.events = events;
    checkpointer =
        new Checkpointer(
            journal.ledger(),
            journal.signingKey(),
            clock,
            events == null || !events.wants(EventType.CHECKPOINT_MADE)
                ? null
                : made -> events.publish(EventType.CHECKPOINT_MADE, made::summary));
  }

  void start(BackgroundTasks background) {
    try {
      checkpointer.begin();
    } catch (StoreException e) {
      warnings.accept("the ledger has no signed checkpoint yet: " + e.getMessage());
    }
    background.repeat("keep the ledger", 1_000, 0, this::round);
    if (authority != null) {
      // On a thread of its own, so that a slow authority delays no checkpoint.
      background.repeat(
          "timestamp checkpoints", Checkpointer.PERIOD.toMillis(), 0, this::timestamp);
    }
  }

  /** Covers this process's last entries, unless the store is slow to answer. */
  void finish() {
    DaemonThreads.runFor(
        "deliberate: make the last checkpoint",
        CLOSING_PATIENCE,
        () -> {
          try {
            checkpointer.makeIfNew();
          } catch (IOException | StoreException e) {
            warnings.accept("no checkpoint covers the last runs yet: " + e.getMessage());
          }
          try {
            timestamp();
          } catch (UncheckedIOException e) {
            warnings.accept("the last checkpoint has no timestamp: " + e.getMessage());
          }
        });
  }

  private void timestamp() {
    if (authority == null) {
      return;
    }
    try {
      Ledger ledger = journal.ledger();
      StoredCheckpoint newest = StoredCheckpoint.read(ledger, journal.signingKey() != null);
      if (newest != null
          && newest.size() > 0
          && CheckpointTimestamp.kept(ledger, newest.checkpoint()) == null) {
        var timestamp = CheckpointTimestamp.obtain(ledger, newest.checkpoint(), authority);
        if (events != null) {
          events.publish(EventType.CHECKPOINT_TIMESTAMPED, () -> timestamp.summary(newest));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private void round() {
    try {
      journal.forceEntered();
      if (System.nanoTime() - lookedAt >= Checkpointer.PERIOD.toNanos()) {
        checkpointer.makeIfDue();
        lookedAt = System.nanoTime();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(Journal.cause(e), e);
    }
  }
}

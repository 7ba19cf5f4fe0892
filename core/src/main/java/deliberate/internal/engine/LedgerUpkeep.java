package deliberate.internal.engine;

import deliberate.internal.config.EventType;
import deliberate.internal.event.EventSinks;
import deliberate.internal.journal.Journal;
import deliberate.internal.ledger.Checkpointer;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.store.StoreException;
import deliberate.internal.thread.BackgroundTasks;
import deliberate.internal.thread.DaemonThreads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A process's work on the ledger that no call waits for: forcing it to disk, and checkpoints. */
final class LedgerUpkeep {
  private static final Duration CLOSING_PATIENCE = Duration.ofSeconds(3);

  final Checkpointer checkpointer;
  private final Journal journal;
  private final RedactedWarnings warnings;
  private long lookedAt = System.nanoTime();

  LedgerUpkeep(
      Journal journal, Clock clock, @Nullable EventSinks events, RedactedWarnings warnings) {
    this.journal = journal;
    this.warnings = warnings;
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
        });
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

package deliberate.internal.event;

import deliberate.internal.event.EventOutput.Event;
import deliberate.internal.journal.Journal;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.thread.DaemonThreads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The events on their way to one output, and the thread that writes them. Adding never waits. */
final class EventQueue {
  /** With the overhead, at most 8 MiB of heap. */
  static final long MAX_CHARS = 4 << 20;

  private static final int OVERHEAD_CHARS = 80;
  private static final int ATTEMPTS = 6;
  private static final long WARNING_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final EventOutput output;
  private final RedactedWarnings warnings;
  private final Duration firstPause;

  /** An event stays here until it is written or given up. */
  private final Deque<Event> waiting = new ArrayDeque<>();

  private long chars;
  private long dropped;
  private long warnedAt = System.nanoTime() - WARNING_NANOS;
  private boolean started;
  private boolean closing;
  private boolean closed;

  /** {@code firstPause} comes after a failure, and doubles with each further one. */
  EventQueue(EventOutput output, RedactedWarnings warnings, Duration firstPause) {
    this.output = output;
    this.warnings = warnings;
    this.firstPause = firstPause;
  }

  synchronized void add(Event event) {
    if (closed) {
      drop(1, "the process is ending");
    } else if (chars + size(event) > MAX_CHARS) {
      drop(1, "it does not keep up");
    } else {
      chars += size(event);
      waiting.add(event);
      notifyAll();
      if (!started) {
        DaemonThreads.of("deliberate: send events", this::writeUntilClosed).start();
        started = true;
      }
    }
  }

  synchronized long dropped() {
    return dropped;
  }

  /** Counts events that will never arrive. A thread of its own warns, since stderr can block. */
  synchronized void drop(int count, String cause) {
    dropped += count;
    if (!closing && System.nanoTime() - warnedAt >= WARNING_NANOS) {
      warnedAt = System.nanoTime();
      String warning =
          "warning: events for %s are being dropped, %d so far: %s"
              .formatted(output.name(), dropped, cause);
      DaemonThreads.of("deliberate: warn of dropped events", () -> say(warning)).start();
    }
  }

  /** Ends a pause between attempts, for one last attempt at each event. */
  synchronized void beginClosing() {
    closing = true;
    notifyAll();
  }

  /** Waits for the queue to empty, until this {@link System#nanoTime}, and drops the rest. */
  void close(long deadline) {
    long lost;
    synchronized (this) {
      if (closed) {
        return;
      }
      waitUntil(() -> waiting.isEmpty(), deadline);
      closed = true;
      dropped += waiting.size();
      waiting.clear();
      lost = dropped;
      notifyAll();
    }
    if (lost > 0) {
      String warning = "warning: %d event(s) for %s were dropped".formatted(lost, output.name());
      DaemonThreads.runFor(
          "deliberate: warn of dropped events", Duration.ofSeconds(1), () -> say(warning));
    }
  }

  private void writeUntilClosed() {
    while (true) {
      try {
        List<Event> batch = nextBatch();
        if (batch.isEmpty()) {
          return;
        }
        finish(batch, write(batch));
      } catch (OutOfMemoryError e) {
        // The batch is still queued, and the host may free some heap.
        LockSupport.parkNanos(firstPause.toNanos());
      }
    }
  }

  /** Empty once the queue is closed. */
  private synchronized List<Event> nextBatch() {
    waitUntil(() -> closed || !waiting.isEmpty(), System.nanoTime() + Long.MAX_VALUE / 2);
    return waiting.stream().limit(output.batchSize()).toList();
  }

  /** Returns why the batch was given up, or null if it was written. */
  private @Nullable String write(List<Event> batch) {
    for (int attempt = 1; ; attempt++) {
      boolean last = attempt == ATTEMPTS || isClosing();
      Duration pause = firstPause.multipliedBy(1L << (attempt - 1));
      try {
        output.write(batch);
        return null;
      } catch (IOException | RuntimeException e) {
        String cause = e instanceof IOException io ? Journal.cause(io) : e.getClass().getName();
        warnings.accept("events cannot be sent to " + output.name() + " for now: " + cause);
        if (e instanceof Webhook.Declined declined) {
          last |= declined.gone;
          pause = Collections.max(List.of(pause, declined.pause));
        }
        if (last) {
          return cause;
        }
      }
      rest(pause);
    }
  }

  private synchronized void finish(List<Event> batch, @Nullable String failure) {
    if (!closed) {
      batch.forEach(event -> chars -= size(waiting.remove()));
      if (failure != null) {
        drop(batch.size(), failure);
      }
      notifyAll();
    }
  }

  private synchronized boolean isClosing() {
    return closing;
  }

  private synchronized void rest(Duration pause) {
    waitUntil(() -> closing, System.nanoTime() + pause.toNanos());
  }

  private synchronized void waitUntil(BooleanSupplier done, long deadline) {
    boolean interrupted = false;
    while (!done.getAsBoolean() && deadline - System.nanoTime() > 0) {
      try {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void say(String warning) {
    warnings.notices().say(warnings.redactor().begin().text(warning));
  }

  private static int size(Event event) {
    return event.json().length() + OVERHEAD_CHARS;
  }
}

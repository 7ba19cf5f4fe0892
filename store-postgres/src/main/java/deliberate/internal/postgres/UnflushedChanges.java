package deliberate.internal.postgres;

import deliberate.internal.postgres.ConditionalChange.Outcome;
import deliberate.internal.postgres.Database.Session;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/**
 * Conditional changes whose commits do not wait for the server's disk. Each is kept here until a
 * later commit has waited, and is sent again if the server may have crashed before that. Sending
 * one again does no harm: if it survived, its document is no longer as it expects.
 */
final class UnflushedChanges {
  private static final long MAX_KEPT_CHARS = 4 << 20;
  private static final long MAX_SMALL_CHARS = 4_000;

  /** The server flushes only for a transaction that has written. */
  private static final String ANY_WRITE =
      "UPDATE deliberate_schema_steps SET step = step WHERE step = 2";

  private final Database database;

  /** A call's start does not wait behind another call's result. */
  private final Batches<Request> small = new Batches<>(this::send);

  private final Batches<Request> large = new Batches<>(this::send);
  private final Deque<Kept> kept = new ArrayDeque<>();
  private long keptChars;
  private long lastNumber;

  /** The count of connections when the kept changes were last known to be on the server. */
  private volatile long checkedAt;

  private record Kept(long number, ConditionalChange change) {}

  private static final class Request {
    final ConditionalChange change;
    Outcome outcome = Outcome.LOCKED;

    Request(ConditionalChange change) {
      this.change = change;
    }
  }

  UnflushedChanges(Database database) {
    this.database = database;
  }

  Outcome make(ConditionalChange change) {
    Request request = new Request(change);
    (change.chars() > MAX_SMALL_CHARS ? large : small).send(request);
    return request.outcome;
  }

  /** Runs work that writes. Its commit waits for the disk, and so for every earlier commit. */
  <T> T flushWith(Function<Session, T> work) {
    long upTo;
    synchronized (this) {
      upTo = lastNumber;
    }
    T result = afterRestoring(work);
    synchronized (this) {
      while (!kept.isEmpty() && kept.getFirst().number() <= upTo) {
        keptChars -= kept.removeFirst().change().chars();
      }
    }
    return result;
  }

  private void send(List<Request> requests) {
    List<ConditionalChange> batch = requests.stream().map(request -> request.change).toList();
    if (isFull()) {
      flushWith(session -> session.update(ANY_WRITE));
    }
    // A pooler hides a restart of the server, so behind one every commit waits.
    List<Outcome> outcomes =
        afterRestoring(
            session -> ConditionalChange.commit(session, batch, database.isBehindPooler()));
    synchronized (this) {
      for (int i = 0; i < requests.size(); i++) {
        requests.get(i).outcome = outcomes.get(i);
        if (outcomes.get(i) == Outcome.MADE) {
          kept.add(new Kept(++lastNumber, batch.get(i)));
          keptChars += batch.get(i).chars();
        }
      }
    }
  }

  private <T> T afterRestoring(Function<Session, T> work) {
    record Done<T>(T result, long connections) {}
    Done<T> done =
        database.promptly(
            session -> {
              long connections = database.connectionsOpened();
              List<ConditionalChange> doubtful = connections == checkedAt ? List.of() : kept();
              if (!doubtful.isEmpty()) {
                ConditionalChange.send(session, doubtful);
              }
              return new Done<>(work.apply(session), connections);
            });
    checkedAt = done.connections();
    return done.result();
  }

  private synchronized List<ConditionalChange> kept() {
    return kept.stream().map(Kept::change).toList();
  }

  private synchronized boolean isFull() {
    return keptChars > MAX_KEPT_CHARS;
  }
}

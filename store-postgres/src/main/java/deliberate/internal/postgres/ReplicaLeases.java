package deliberate.internal.postgres;

import deliberate.internal.store.Leases;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Leases as rows, timed by the server's clock. A replica that has ended in order has no row. */
final class ReplicaLeases implements Leases {
  private static final Duration LEASE = Duration.ofSeconds(3);

  /** From when a lease is first found to have run out, until its holder is taken for dead. */
  private static final Duration WAIT = Duration.ofMinutes(2);

  private static final int RENEWALS_A_CLEAR_OUT = 20;

  private static final String RENEW =
      """
      INSERT INTO deliberate_replicas VALUES (?, ?, ?, now(), NULL)
        ON CONFLICT (id) DO UPDATE SET caught_up = now(), missed = NULL
      """;

  private static final String NOTE_MISSED =
      """
      WITH noted AS (
        UPDATE deliberate_replicas SET missed = now() WHERE id IN (
          SELECT id FROM deliberate_replicas
            WHERE missed IS NULL AND caught_up < now() - interval '%d seconds'
            FOR UPDATE SKIP LOCKED))
      """
          .formatted(LEASE.toSeconds());

  private static final String GIVEN_UP =
      "missed < now() - interval '%d seconds'".formatted(WAIT.toSeconds());

  /** A crash can lose a replica's last commits, which it sends again before it renews. */
  private static final String READ =
      """
      SELECT id, machine, pid, CASE WHEN caught_up > pg_postmaster_start_time()
          THEN (1000 * extract(epoch FROM caught_up - now()))::bigint + %d ELSE 0 END
        FROM deliberate_replicas WHERE id = ANY (?) AND (%s) IS NOT TRUE
      """
          .formatted(LEASE.toMillis(), GIVEN_UP);

  private final Database database;
  private final UnflushedChanges unflushed;
  private final String machine = machine();
  private final AtomicLong failures = new AtomicLong();
  private final Map<String, Trust> trusted = new ConcurrentHashMap<>();
  private volatile @Nullable String id;
  private volatile boolean hasEnded;
  private volatile long validUntil = System.nanoTime();
  private volatile long failuresMadeGood;
  private int renewals;

  private record Lease(String id, String machine, long pid, long millisLeft) {}

  private record Trust(long until, long connections) {}

  ReplicaLeases(Database database, UnflushedChanges unflushed) {
    this.database = database;
    this.unflushed = unflushed;
  }

  @Override
  public @Nullable String own() {
    if (id == null && !hasEnded) {
      take();
    }
    return hasEnded ? null : id;
  }

  @Override
  public void fellBehind() {
    failures.incrementAndGet();
    boolean interrupted = false;
    while (validUntil - System.nanoTime() > 0) {
      LockSupport.parkNanos(validUntil - System.nanoTime());
      interrupted |= Thread.interrupted();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void renew(Runnable catchUp) {
    String own = id;
    if (own != null && isCaughtUpAfter(catchUp)) {
      write(own);
      if (++renewals % RENEWALS_A_CLEAR_OUT == 0) {
        database.update("DELETE FROM deliberate_replicas WHERE " + GIVEN_UP);
        database.query(NOTE_MISSED + "SELECT 1", row -> true);
        trusted.clear();
      }
    }
  }

  @Override
  public void end(Runnable catchUp) {
    String own = id;
    try {
      if (own != null && isCaughtUpAfter(catchUp)) {
        synchronized (this) {
          hasEnded = true;
        }
        unflushed.flushWith(
            session -> session.update("DELETE FROM deliberate_replicas WHERE id = ?", own));
      }
    } catch (StoreException outage) {
      // The others wait for it as for a replica that was killed.
    }
    hasEnded = true;
  }

  @Override
  public boolean requireCaughtUp(List<String> ids) {
    if (ids.stream().allMatch(this::isTrusted)) {
      return false;
    }
    long asked = System.nanoTime();
    long connections = database.connectionsOpened();
    Object others = ids.stream().filter(other -> !other.equals(id)).toArray(String[]::new);
    Database.Row<Lease> reader =
        row -> new Lease(row.getString(1), row.getString(2), row.getLong(3), row.getLong(4));
    for (Lease lease :
        database.promptly(session -> session.queryAndCommit(NOTE_MISSED + READ, reader, others))) {
      if (lease.millisLeft() > 0) {
        trusted.put(lease.id(), new Trust(asked + lease.millisLeft() * 1_000_000, connections));
      } else if (!isKnownDead(lease) || database.hadOutageWithin(WAIT)) {
        throw new StoreException(
            "another replica worked on this conversation and has not caught up with the store, so"
                + " its history may lack calls; try again later");
      }
    }
    return true;
  }

  private boolean isTrusted(String other) {
    Trust trust = trusted.get(other);
    return other.equals(id)
        || (trust != null
            && trust.until() - System.nanoTime() > 0
            && trust.connections() == database.connectionsOpened());
  }

  private boolean isKnownDead(Lease lease) {
    return !machine.isEmpty()
        && machine.equals(lease.machine())
        && ProcessHandle.of(lease.pid()).isEmpty();
  }

  private boolean isCaughtUpAfter(Runnable catchUp) {
    long before = failures.get();
    if (before != failuresMadeGood) {
      catchUp.run();
    }
    failuresMadeGood = before;
    return failures.get() == before;
  }

  private synchronized void take() {
    if (id == null) {
      String taken = StoreKey.randomHex(8);
      write(taken);
      id = taken;
    }
  }

  /** The commit goes apart, so that a server which wakes from a pause renews nothing by itself. */
  private synchronized void write(String own) {
    if (!hasEnded) {
      unflushed.flushWith(
          session -> {
            session.update(RENEW, own, machine, ProcessHandle.current().pid());
            validUntil = System.nanoTime() + LEASE.toNanos();
            return true;
          });
    }
  }

  /** Two processes with the same can see each other's ids. Empty if the system does not say. */
  private static String machine() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip()
          + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"));
    } catch (IOException | UnsupportedOperationException notLinux) {
      return "";
    }
  }
}

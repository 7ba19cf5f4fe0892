package deliberate.internal.postgres;

import static deliberate.internal.contract.TestFleet.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** On a full heap, the pool can fail to roll a connection back, or to take it back at all. */
class FullHeapTest extends PostgresFixture {
  @Test
  void aConnectionThatMetAFullHeapIsEndedWithItsTransaction() throws Exception {
    endsItsConnection(new OutOfMemoryError());
  }

  /** The JVM reuses one error, and try-with-resources refuses to add that to itself. */
  @Test
  void soIsOneWhoseErrorCameTwice() throws Exception {
    endsItsConnection(new IllegalArgumentException("Self-suppression", new OutOfMemoryError()));
  }

  private void endsItsConnection(Throwable failure) throws Exception {
    try (Database database = new Database(fleet.url)) {
      AtomicInteger backend = new AtomicInteger();
      assertThatThrownBy(
              () ->
                  database.promptly(
                      session -> {
                        backend.set(
                            session.query("SELECT pg_backend_pid()", row -> row.getInt(1)).get(0));
                        session.update("INSERT INTO deliberate_runs (run_id) VALUES ('half done')");
                        if (failure instanceof Error error) {
                          throw error;
                        }
                        throw (RuntimeException) failure;
                      }))
          .isSameAs(failure);

      assertThat(database.query("SELECT run_id FROM deliberate_runs", row -> true)).isEmpty();
      await(() -> sql("SELECT 1 FROM pg_stat_activity WHERE pid = " + backend) == null);
    }
  }
}

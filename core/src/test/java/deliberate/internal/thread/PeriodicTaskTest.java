package deliberate.internal.thread;

import static deliberate.internal.contract.TestFleet.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class PeriodicTaskTest {
  @Test
  void itOutlivesErrorsEvenInItsOwnWarningAndReportsASeriesOfThemOnce() throws Exception {
    AtomicInteger rounds = new AtomicInteger();
    List<String> warnings = new CopyOnWriteArrayList<>();
    Runnable work =
        () -> {
          if (rounds.incrementAndGet() <= 4) {
            throw new OutOfMemoryError("Java heap space");
          }
        };
    Consumer<String> sink =
        warning -> {
          if (rounds.get() == 1) {
            throw new OutOfMemoryError("no room for a warning");
          }
          warnings.add(warning);
        };

    PeriodicTask task = new PeriodicTask("ship", 1, 0, work, sink).start();
    await(() -> rounds.get() > 6);
    task.stop();

    assertThat(warnings)
        .containsExactly(
            "cannot ship for now, and will keep trying: java.lang.OutOfMemoryError: Java heap space");
  }

  @Test
  void aClassThatAFullHeapLeftUnusableIsReportedTooWithTheRemedy() throws Exception {
    AtomicInteger rounds = new AtomicInteger();
    List<String> warnings = new CopyOnWriteArrayList<>();
    Runnable work =
        () -> {
          throw rounds.incrementAndGet() == 1
              ? new OutOfMemoryError()
              : new NoClassDefFoundError("Rows");
        };

    PeriodicTask task = new PeriodicTask("ship", 1, 0, work, warnings::add).start();
    await(() -> rounds.get() > 4);
    task.stop();

    assertThat(warnings)
        .hasSize(2)
        .last()
        .isEqualTo(
            "cannot ship until this process is restarted: java.lang.NoClassDefFoundError: Rows");
  }
}

package deliberate.internal.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SharedFsyncTest {
  @Test
  @Timeout(120)
  void aThreadReturnsOnlyWithItsBytesOnDiskAndAFailedSyncFailsOneThread() throws Exception {
    SharedFsync syncs = new SharedFsync();
    AtomicLong written = new AtomicLong();
    AtomicLong onDisk = new AtomicLong();
    AtomicInteger runs = new AtomicInteger();
    AtomicInteger atOnce = new AtomicInteger();
    SharedFsync.Sync everyFifthFails =
        () -> {
          assertThat(atOnce.incrementAndGet()).isOne();
          long before = written.get();
          LockSupport.parkNanos(20_000);
          atOnce.decrementAndGet();
          if (runs.incrementAndGet() % 5 == 0) {
            throw new IOException("the disk failed");
          }
          onDisk.set(before);
          return before;
        };
    Callable<Integer> writer =
        () -> {
          int failures = 0;
          for (int line = 0; line < 200; line++) {
            long size = written.incrementAndGet();
            Thread.currentThread().interrupt();
            try {
              syncs.await(size, everyFifthFails);
              assertThat(onDisk.get()).isGreaterThanOrEqualTo(size);
            } catch (IOException e) {
              failures++;
            }
            assertThat(Thread.interrupted()).isTrue();
          }
          return failures;
        };

    ExecutorService pool = Executors.newFixedThreadPool(16);
    int failures = 0;
    for (Future<Integer> thread : pool.invokeAll(Collections.nCopies(16, writer))) {
      failures += thread.get();
    }
    pool.shutdown();
    assertThat(failures).isEqualTo(runs.get() / 5);
  }
}

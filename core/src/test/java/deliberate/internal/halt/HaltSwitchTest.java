package deliberate.internal.halt;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.config.ConfigLoader;
import deliberate.internal.notice.Notices;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.redaction.Redactor;
import deliberate.internal.store.FileStore;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A fleet's switch, which a background task should read. Here the test is that task. */
class HaltSwitchTest {
  private final AtomicLong nanoTime = new AtomicLong();
  private final List<String> said = new ArrayList<>();
  private String stored;
  private boolean out;
  private int reads;
  private HaltSwitch view;

  @BeforeEach
  void open(@TempDir Path folder) {
    InvocationHandler get =
        (proxy, method, args) -> {
          if (!args[0].equals(HaltSwitch.KEY)) {
            return null;
          }
          reads++;
          if (out) {
            throw new StoreException("the database is out");
          }
          return stored;
        };
    Store remote =
        (Store)
            Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Store.class}, get);
    var warnings =
        new RedactedWarnings(
            new Notices(said::add), new Redactor(ConfigLoader.parse("", folder).redact()));
    view = new HaltSwitch(remote, new FileStore(folder, false), null, warnings, nanoTime::get);
    view.refresh();
  }

  @Test
  void whenTheTaskFallsSilentACallSaysSoAndReadsTheSwitchItself() {
    stored = new HaltSwitch.Halt("ops", Instant.EPOCH, null).toJson();
    pass(4);
    assertThat(view.current()).isNull();
    assertThat(said).isEmpty();

    pass(2);
    assertThat(view.current().by()).isEqualTo("ops");
    assertThat(said.get(0)).contains("has not been read for over 5 seconds");
  }

  @Test
  void eachOutageIsReportedOnceAndCallsDoNotWaitOnTheStore() {
    for (int outage = 0; outage < 2; outage++) {
      out = true;
      for (int second = 0; second < 8; second++) {
        pass(1);
        view.refresh();
        int byTheTask = reads;
        assertThat(view.current()).isNull();
        assertThat(reads).isEqualTo(byTheTask);
      }
      out = false;
      view.refresh();
    }

    assertThat(said).filteredOn(line -> line.contains("may have missed a halt")).hasSize(2);
    assertThat(said).filteredOn(line -> line.contains("has been read again")).hasSize(2);
  }

  private void pass(int seconds) {
    nanoTime.addAndGet(TimeUnit.SECONDS.toNanos(seconds));
  }
}

package deliberate.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.run.CallScope;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class AnnouncedCallsTest extends GateFixture {
  private static final String ALL = "{\"target\":\"all\"}";

  private AdapterServices services;

  @Override
  protected void start(String yaml) {
    super.start(yaml);
    services = engine.adapterServices();
  }

  @Test
  void anAbandonedCallDoesNotLendItsTaskToTheSameCallOfTheNextUser() {
    start("");
    announce("abandoned", "wipe", Thread.currentThread());
    announce("next", "wipe", Thread.currentThread());

    assertThat(taskOf(ALL)).isEqualTo("next");
  }

  @Test
  void norDoesItToACallThatIsMadeOnAThirdThread() throws InterruptedException {
    start("");
    announceElsewhere("abandoned");
    announceElsewhere("next");

    assertThat(taskOf(ALL)).isEqualTo("next");
  }

  @Test
  void ofTwoUsersWithTheSameCallItIsTheOneOnThisThread() throws InterruptedException {
    start("");
    announceElsewhere("earlier");
    announce("mine", "wipe", Thread.currentThread());
    announceElsewhere("later");

    assertThat(taskOf(ALL)).isEqualTo("mine");
  }

  @Test
  void aThreadThatHasGoneOnToAnotherTaskProvesNothing() {
    start("");
    announce("abandoned", "wipe", Thread.currentThread());
    announce("next", "ping", Thread.currentThread());

    assertThat(taskOf("{\"target\":\"other\"}")).isNull();
    assertThat(taskOf(ALL)).isEqualTo("abandoned");
  }

  @Test
  void aCallOfAnUnknownToolIsOneForkThatKeepsItsReasons() throws IOException {
    start("capture: {mode: best-effort}");
    String sent = "{\"target\":\"all\",\"_deliberation\":{\"reasoning\":\"It is stale\"}}";
    services.announcements().chosen(call("wipe", "c1", sent), scope, Thread.currentThread());

    services.announcements().missing(call("wipe", "c1", ALL), scope);
    engine.close();

    assertThat(lines())
        .filteredOn(line -> line.contains("\"tool\":\"wipe\""))
        .singleElement()
        .asString()
        .contains("no such tool", "It is stale");
  }

  private void announce(String task, String tool, Thread asker) {
    CallScope asked = services.scopes().process().withTask(task);
    services.announcements().chosen(call(tool, "id of " + task, ALL), asked, asker);
  }

  private void announceElsewhere(String task) throws InterruptedException {
    Thread thread = new Thread(() -> announce(task, "wipe", Thread.currentThread()));
    thread.start();
    thread.join();
  }

  private String taskOf(String arguments) {
    var taken = AnnouncedCalls.take(call("wipe", null, arguments), services.scopes().process());
    return taken == null ? null : taken.scope().task();
  }

  private Call call(String tool, String id, String arguments) {
    return Call.of("test", tool, id, services.capture().read(arguments));
  }
}

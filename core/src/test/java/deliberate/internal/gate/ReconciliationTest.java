package deliberate.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.adapter.ModelRequest;
import deliberate.internal.call.Call;
import deliberate.internal.run.CallScope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ReconciliationTest extends GateFixture {
  private AdapterServices services;

  @Override
  protected void start(String yaml) {
    super.start(yaml);
    services = engine.adapterServices();
  }

  @Test
  void aCallThatWasAskedForAndAnsweredButNeverMetTheGateIsRecordedAsUnguarded() throws IOException {
    start("");
    services.announcements().asked("wipe", "c1", scope);

    show("c1", scope);

    assertThat(lines())
        .singleElement()
        .asString()
        .contains("\"decision_type\":\"unguarded\"", "\"target\":\"all\"", "wiped")
        .doesNotContain("scope_check");
    assertThat(warnings).singleElement().asString().contains("wipe", "UNGUARDED", "methods:");
  }

  @Test
  void whereCoverageIsRequiredEveryLaterModelCallOfThatRunFails() {
    start("coverage: require");
    services.announcements().asked("wipe", "c1", scope);

    assertThatThrownBy(() -> show("c1", scope))
        .isInstanceOf(CoverageException.class)
        .hasMessageContaining("wipe");
    assertThatThrownBy(() -> new ModelRequest("test").tell(services, scope, false))
        .isInstanceOf(CoverageException.class);
    assertThat(new ModelRequest("test").tell(services, services.scopes().process(), false))
        .isNotNull();
  }

  @Test
  void noAlarmIsRaisedForACallThatWasNotRunOrForRestoredHistory() {
    start("coverage: require");
    services.announcements().asked("wipe", "c1", scope);
    services.announcements().notRun("wipe", "c1", scope);

    show("c1", scope);
    show("from-another-process", scope);

    assertThat(warnings).isEmpty();
  }

  @Test
  void aCallThatMetTheGateOnAThreadWithNoRunCoversOnlyWhatWasAskedBeforeIt() {
    start("");
    services.announcements().asked("wipe", "c1", scope);
    pass(null, services.scopes().process());
    show("c1", scope);
    assertThat(warnings).isEmpty();

    services.announcements().asked("wipe", "c2", scope);
    show("c2", scope);
    assertThat(warnings).hasSize(1);
  }

  @Test
  void usersWhoShareARunAndCallIdsRaiseNoAlarmInAnyOrder() {
    start("coverage: require");
    CallScope shared = services.scopes().process();
    Random random = new Random(7);
    for (int round = 0; round < 200; round++) {
      String id = random.nextBoolean() ? "call_0" : null;
      String idAtGate = random.nextBoolean() ? id : null;
      List<Integer> turns = new ArrayList<>(List.of(0, 0, 0, 1, 1, 1, 2, 2, 2));
      Collections.shuffle(turns, random);
      int[] steps = new int[3];
      for (int user : turns) {
        switch (steps[user]++) {
          case 0 -> services.announcements().asked("wipe", id, shared);
          case 1 -> pass(idAtGate, shared);
          default -> show(id, shared);
        }
      }
    }

    assertThat(warnings).isEmpty();
  }

  @Test
  void aResultThatTwoHooksShowIsNotTakenForThatOfAParallelBranch() {
    start("");
    services.announcements().asked("wipe", "c0", scope);
    pass("c0", scope);
    show("c0", scope);

    try (Registration unused = scope.run().askedCalls().handingOn()) {
      CompletableFuture.runAsync(() -> services.announcements().asked("wipe", "c0", scope)).join();
      show("c0", scope);
    }
    assertThat(warnings).isEmpty();

    show("c0", scope);
    assertThat(warnings).singleElement().asString().contains("UNGUARDED");
  }

  @Test
  void aToolThatRunsWhileTheRequestIsHandedOnIsStillFound() {
    start("");
    try (Registration unused = scope.run().askedCalls().handingOn()) {
      services.announcements().asked("wipe", "c0", scope);
      show("c0", scope);
    }

    assertThat(warnings).singleElement().asString().contains("UNGUARDED");
  }

  private void pass(String id, CallScope where) {
    Call call = Call.of("test", "wipe", id, services.capture().read("{}"));
    AdmittedCall admitted = services.gate().enter(call, where).orThrow();
    admitted.returned("wiped", admitted.javaFormat());
  }

  private void show(String id, CallScope where) {
    ModelRequest request = new ModelRequest("test");
    request.answer();
    request.call(id, "wipe", "{\"target\":\"all\"}");
    request.result(id, "wipe", "wiped", false);
    request.tell(services, where, false);
  }
}

package deliberate.compatibility;

import static deliberate.internal.postgres.server.PrivatePostgres.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Approvals;
import deliberate.api.PolicyDeniedException;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.api.Verdict;
import deliberate.decision.DecisionResult;
import deliberate.decision.Decisions;
import deliberate.evidence.Evidence;
import deliberate.evidence.PackCheck;
import deliberate.evidence.RunCheck;
import deliberate.internal.engine.Engine;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.journal.recovery.AbandonedRuns;
import deliberate.internal.link.EngineApi;
import deliberate.internal.postgres.server.PrivatePostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens what each version of the formats wrote, and goes on from there. See {@link Specimen}. */
@ParameterizedClass
@ValueSource(strings = {"0.1", "0.2", "0.3"})
class GoldenFilesTest {
  private final Path golden;
  private final Path publicKey;

  @TempDir Path home;

  GoldenFilesTest(String version) {
    golden = Jvm.ROOT.resolve("integration-tests/compatibility/golden").resolve(version);
    publicKey = golden.resolve("signer.pub");
  }

  @BeforeEach
  void copyTheDataFolder() throws IOException {
    try (Stream<Path> files = Files.walk(golden.resolve("data"))) {
      for (Path file : files.toList()) {
        Files.copy(file, home.resolve(golden.relativize(file)));
      }
    }
    Evidence.generateKeys(home.resolve("signer"));
  }

  @Test
  void thePackAndEachOfItsSignedRunsVerify() throws IOException {
    PackCheck pack = Evidence.verify(golden.resolve("pack"), publicKey);
    assertThat(pack.problems()).isEmpty();
    long forks = 0;
    for (Path run : Records.in(golden.resolve("pack")).files()) {
      RunCheck check = Evidence.check(run, publicKey);
      assertThat(check.errors()).isEmpty();
      forks += check.forks();
    }
    assertThat(forks).isEqualTo(8);
  }

  @Test
  void theIntentLogIsRecovered() throws IOException {
    try (Engine engine = Specimen.engine(home, null)) {
      assertThat(engine.recoverAll().problems()).isEmpty();
    }
    Records records = Records.in(home.resolve("data"));
    assertThat(Records.show(records.forksOf("Pay the supplier"), "/chosen/tool", "/outcome_status"))
        .containsExactly("wire unknown");
    for (Path run : records.files()) {
      assertThat(Evidence.check(run, publicKey, home.resolve("signer.pub")).errors()).isEmpty();
    }
  }

  @Test
  void theFileStoreGoesOnWhereItStopped() {
    goOn(null);
  }

  @Test
  void theDatabaseGoesOnWhereItStopped() throws Exception {
    try (PrivatePostgres server = PrivatePostgres.ofItsOwn()) {
      String url = server.url();
      sql(url, Files.readString(golden.resolve("database.sql")));
      sql(url, "UPDATE deliberate_runs SET seen = now() - interval '1 hour'");
      try (Engine engine = Specimen.engine(home, url)) {
        AbandonedRuns.recover(engine.journal(), engine.store().fleet(), Duration.ZERO);
      }
      // Its writer was killed, and other machines wait two minutes for such a replica.
      sql(url, "UPDATE deliberate_replicas SET missed = now() - interval '1 hour'");
      String store = "store: {url: '" + url + "', key: '" + Specimen.KEY + "'}";
      Jvm operator = Jvm.in(home.resolve("operator")).config(store);
      operator.cli("export", "--out", "pack").ok();
      Records shipped = Records.in(operator.folder().resolve("pack"));
      assertThat(Records.show(shipped.forks(), "/chosen/tool", "/outcome_status"))
          .contains("gift success", "refund blocked", "wire unknown");
      goOn(url);
    }
  }

  private void goOn(String url) {
    try (Engine engine = Specimen.engine(home, url)) {
      EngineApi api = engine.api(getClass());
      try (Run run = api.startRun("Go on").principal(Specimen.CUSTOMER).conversation("c1")) {
        assertDenied(run, Specimen.gift(41), "daily");
        assertThat(run.call(Specimen.gift(40), () -> "sent")).isEqualTo("sent");
        assertDenied(run, ToolCall.of("coupon", "{}"), "once");
        assertDenied(run, ToolCall.of("complain", "{}"), "gifted");
        findApprovals(api.approvals());
        findDecisions(Specimen.decisions(api, 1));
      }
    }
  }

  private static void findApprovals(Approvals approvals) {
    Verdict.Hold why = new Verdict.Hold("review", "Large", "@finance");
    assertThat(approvals.pending()).as("a refund and a decision").hasSize(2);
    Approval pending = approvals.hold(Specimen.refund(700), why, List.of());
    assertThat(approvals.pending()).as("the same call is the same approval").hasSize(2);
    assertThat(pending.request().principal()).isEqualTo(Specimen.CUSTOMER);
    assertThat(approvals.hold(Specimen.refund(900), why, List.of()).answer())
        .isEqualTo(Answer.reject("lead", "Too much"));
    String approved = approvals.hold(Specimen.refund(800), why, List.of()).id();
    Object amount = approvals.resume(approved, (approval, arguments) -> arguments.get("amount"));
    assertThat(amount).isEqualTo(800L);
  }

  private static void findDecisions(Decisions decisions) {
    List<DecisionResult<String>> stored = decisions.history().all();
    assertThat(stored)
        .extracting(result -> result.decision() + " " + result.status())
        .containsExactlyInAnyOrder("retry COMPLETED", "retry WAITING_FOR_HUMAN");
    for (DecisionResult<String> result : stored) {
      assertThat(result.toJson().replace('"', '\''))
          .contains(
              "{'key':'lateness','value':3,'relevance':1.0}",
              "'critic':{'verdict':",
              "{'provider':'mock','decision':'refund','confidence':0.5}",
              "'version':'2','objective':'Choose a remedy','tenant':'north','agent':'support'");
    }
    String waiting = stored.stream().filter(one -> one.hitl() != null).findAny().orElseThrow().id();
    DecisionResult<String> resumed =
        decisions.resume(waiting, Answer.approve("lead").withChoice("refund"), true);
    assertThat(resumed.execution().detail()).isEqualTo("paid for {late_days=3}");
  }

  private static void assertDenied(Run run, ToolCall call, String rule) {
    assertThatThrownBy(() -> run.call(call, () -> "ran"))
        .isInstanceOfSatisfying(
            PolicyDeniedException.class,
            denied -> assertThat(denied.refusal().rule()).isEqualTo(rule))
        .hasMessageNotContaining("cannot be evaluated");
  }
}

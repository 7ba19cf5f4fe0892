package deliberate.internal.gate;

import static deliberate.internal.contract.TestFleet.await;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Outcome;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.call.ToolResult;
import deliberate.internal.gate.step.GatedCall;
import deliberate.internal.gate.step.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FutureResultTest extends GateFixture {
  private final List<Outcome> outcomes = Collections.synchronizedList(new ArrayList<>());
  private final List<String> results = Collections.synchronizedList(new ArrayList<>());
  private Gate gate;

  /** Needs the results of the tool {@code read}, and notes what comes. */
  private final class Noting implements Step {
    @Override
    public boolean needsResult(GatedCall call) {
      return call.tool().equals("read");
    }

    @Override
    public ToolResult after(GatedCall call, ToolResult result) {
      results.add(result.text());
      return result;
    }

    @Override
    public void ended(GatedCall call, Outcome outcome) {
      outcomes.add(outcome);
    }
  }

  @BeforeEach
  void openGate() {
    start("");
    gate = gate(new Noting());
  }

  @Test
  void theCallerKeepsTheToolsOwnFutureUnlessAStepNeedsTheResult() {
    CompletableFuture<String> own = new CompletableFuture<>();
    assertThat(returning("write", own) == own).isTrue();
    assertThat(outcomes).isEmpty();

    own.complete("done");
    assertThat(outcomes).containsExactly(Outcome.success("done"));
  }

  @Test
  void theStepsSeeANeededValueBeforeTheCallersCallbacksDo() {
    CompletableFuture<String> own = new CompletableFuture<>();
    CompletableFuture<Integer> seenByThen =
        returning("read", own).thenApply(value -> results.size());

    own.complete("letter");
    assertThat(seenByThen.join()).isOne();
  }

  @Test
  void cancellingOrFailingPassesBetweenTheToolsFutureAndTheCallers() {
    CompletableFuture<String> cancelled = new CompletableFuture<>();
    returning("read", cancelled).cancel(true);
    assertThat(cancelled.isCancelled()).isTrue();

    IOException error = new IOException("gone");
    assertThat(
            returning("read", CompletableFuture.failedFuture(error))
                .handle((value, thrown) -> thrown)
                .join())
        .isSameAs(error);
    assertThat(
            returning("read", CompletableFuture.completedStage("staged"))
                .toCompletableFuture()
                .join())
        .isEqualTo("staged");
    assertThat(outcomes)
        .map(Outcome::status)
        .containsExactly(Outcome.Status.FAILURE, Outcome.Status.FAILURE, Outcome.Status.SUCCESS);
  }

  @Test
  void aPlainFutureThatIsDoneIsSeenBeforeTheNextCallIsJudged() {
    FutureTask<String> task = returning("read", new FutureTask<>(() -> "letter"));
    task.run();

    gate.enter(call("pay", "{}"), scope);
    assertThat(results).containsExactly("letter");
  }

  @Test
  void aFutureThatThrowsIsAFailureAndLaterOnesAreStillFollowed() throws Exception {
    FutureTask<String> broken =
        new FutureTask<>(() -> "") {
          @Override
          public String get() {
            throw new IllegalStateException("broken");
          }
        };
    returning("write", broken).run();
    await(() -> outcomes.size() == 1);
    returning("write", new FutureTask<>(() -> "fine")).run();
    await(() -> outcomes.size() == 2);

    assertThat(outcomes)
        .containsExactly(
            Outcome.failure("java.lang.IllegalStateException: broken"), Outcome.success("fine"));
  }

  @Test
  void aFutureThatNeverCompletesExpiresAndALateValueStillPassesTheSteps() throws Exception {
    CompletableFuture<String> late = new CompletableFuture<>();
    CompletableFuture<String> callers = returning("read", late);
    assertThat(returning("write", new FutureTask<>(() -> "")).isDone()).isFalse();

    nanoTime.addAndGet(PendingResults.PATIENCE.toNanos() + 1);
    await(() -> outcomes.size() == 2);
    late.complete("letter");

    assertThat(callers.join()).isEqualTo("letter");
    assertThat(results).containsExactly("letter");
    assertThat(outcomes)
        .hasSize(2)
        .containsOnly(Outcome.unknown("The tool's future had not completed after an hour"));
  }

  @Test
  void runsWithFuturesThatNeverCompleteDoNotGetLaterCallsRefused() {
    engine.policy().swap(config("policy: {rules: [{id: never, tool: wipe, effect: deny}]}"));
    var api = engine.api(getClass());
    for (int i = 0; i < 2 * PendingResults.MAX + 10; i++) {
      try (Run run = api.startRun("wait")) {
        assertThat(run.call(ToolCall.of("wait", "{}"), CompletableFuture::new).isDone()).isFalse();
      }
    }
  }

  private <T> T returning(String tool, T future) {
    return gate.enter(call(tool, "{}"), scope).orThrow().run(() -> future);
  }
}

package deliberate.internal.gate;

import static deliberate.internal.contract.TestFleet.await;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Outcome;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.call.ToolResult;
import deliberate.internal.gate.step.GatedCall;
import deliberate.internal.gate.step.Step;
import deliberate.internal.run.RunState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FutureResultTest extends GateFixture {
  private final List<Outcome> outcomes = Collections.synchronizedList(new ArrayList<>());
  private final List<String> results = Collections.synchronizedList(new ArrayList<>());
  private Gate gate;

  /** Reads the results of {@code read}, may replace those of {@code mask}, and notes what comes. */
  private final class Noting implements Step {
    @Override
    public ResultUse resultUse(GatedCall call) {
      return switch (call.tool()) {
        case "read" -> ResultUse.READS;
        case "mask" -> ResultUse.REPLACES;
        default -> ResultUse.NONE;
      };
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
  void theCallerKeepsTheToolsOwnFutureUnlessAStepMayReplaceItsValue() {
    CompletableFuture<String> read = new CompletableFuture<>();
    assertThat(returning("read", read) == read).isTrue();
    CompletableFuture<String> own = new CompletableFuture<>();
    assertThat(returning("write", own) == own).isTrue();
    assertThat(outcomes).isEmpty();

    own.complete("done");
    assertThat(outcomes).containsExactly(Outcome.success("done"));
  }

  @Test
  void theStepsSeeAReplaceableValueBeforeTheCallersCallbacksDo() {
    CompletableFuture<String> own = new CompletableFuture<>();
    CompletableFuture<Integer> seenByThen =
        returning("mask", own).thenApply(value -> results.size());

    own.complete("letter");
    assertThat(seenByThen.join()).isOne();
  }

  @Test
  void cancellingOrFailingPassesBetweenTheToolsFutureAndTheCallers() {
    CompletableFuture<String> cancelled = new CompletableFuture<>();
    returning("mask", cancelled).cancel(true);
    assertThat(cancelled.isCancelled()).isTrue();

    IOException error = new IOException("gone");
    assertThat(
            returning("mask", CompletableFuture.failedFuture(error))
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
  void aCallMadeInACallbackOfTheToolsOwnFutureIsJudgedAfterItsValue() {
    CompletableFuture<String> own = new CompletableFuture<>();
    CompletableFuture<Integer> seenByThen =
        returning("read", own)
            .thenApply(
                value -> {
                  gate.enter(call("pay", "{}"), scope);
                  return results.size();
                });

    own.complete("letter");
    assertThat(seenByThen.join()).isOne();
  }

  @Test
  void aCallNeverAsksTheFutureOfAnotherRun() {
    Set<Thread> askers = ConcurrentHashMap.newKeySet();
    FutureTask<String> task =
        new FutureTask<>(() -> "") {
          @Override
          public boolean isDone() {
            askers.add(Thread.currentThread());
            return false;
          }
        };
    assertThat(returning("read", task) == task).isTrue();

    gate.enter(
        call("pay", "{}"), engine.adapterServices().scopes().start(RunState.Origin.API, "other"));
    assertThat(askers).doesNotContain(Thread.currentThread());
    gate.enter(call("pay", "{}"), scope);
    assertThat(askers).contains(Thread.currentThread());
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
    CompletableFuture<String> callers = returning("mask", late);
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

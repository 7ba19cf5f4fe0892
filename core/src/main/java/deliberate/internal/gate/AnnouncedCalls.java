package deliberate.internal.gate;

import deliberate.api.Outcome;
import deliberate.internal.activepolicy.ActivePolicy;
import deliberate.internal.call.Call;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.config.EventType;
import deliberate.internal.event.EventSinks;
import deliberate.internal.journal.Intent;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.format.DecisionType;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.notice.Notices;
import deliberate.internal.policy.Arguments;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.ExpectedCall;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes word of calls that have yet to reach the gate. Each binds to one call. */
public record AnnouncedCalls(
    Journal journal,
    ActivePolicy policy,
    Reconciliation reconciliation,
    @Nullable EventSinks events,
    Notices notices) {
  /** What to do about a tool that runs without passing the gate. */
  public static final String HOW_TO_GUARD =
      "List its method under methods: with the same tool name, or call it through run.call";

  /** What {@code record_decision} answers. */
  public record Reply(String text, boolean isError) {}

  /** A deliberation for the run's next call of this tool. */
  public void deliberated(String source, String tool, Deliberation deliberation, CallScope scope) {
    Fork fork = scope.fork(journal, source).deliberation(deliberation).call(tool, null, null);
    fork.type(DecisionType.UNUSED_DELIBERATION);
    expect(fork, tool, null, null, deliberation, scope, Thread.currentThread());
  }

  /** Runs {@code record_decision}. */
  public Reply recordDecision(String source, SentArguments sent, CallScope scope) {

    Map<String, @Nullable Object> input = Capture.object(sent.recorded());
    Map<String, @Nullable Object> chosen =
        input == null ? null : Capture.object(input.get("chosen"));
    if (chosen == null || !(chosen.get("tool") instanceof String named) || named.isBlank()) {
      return new Reply("Nothing was recorded: chosen.tool must name the tool to be called.", true);
    }
    String action = chosen.get("action") instanceof String said && !said.isBlank() ? said : null;
    Deliberation deliberation = Capture.deliberation(input, action);
    if (deliberation == null) {
      return new Reply("Nothing was recorded: reasoning must not be blank.", true);
    }
    // OpenAI's models know their tools by this longer name.
    String tool = named.startsWith("functions.") ? named.substring("functions.".length()) : named;
    deliberated(source, tool, deliberation, scope);
    // The model may have made that call in the same turn, and must not make it twice.
    return new Reply("Recorded. Unless " + tool + " has just run, call " + tool + " now.", false);
  }

  /** A call in the answer to {@code asker}, whose loop is the application's own code. */
  public void chosen(Call call, CallScope scope, Thread asker) {
    Deliberation deliberation = call.sent().deliberation();
    Fork fork = fork(call, scope);
    if (deliberation != null) {
      fork.type(DecisionType.DELIBERATED).deliberatedFirst(true);
    }
    expect(fork, call.tool(), call.id(), call.judged(), deliberation, scope, asker);
    asked(call.tool(), call.id(), scope);
  }

  /** A call in an answer, which a framework should now bring to the gate. Nothing is written. */
  public void asked(String tool, @Nullable String callId, CallScope scope) {
    if (!policy.get().capture().isOurTool(tool)) {
      reconciliation.asked(tool, callId, scope);
    }
  }

  /** The framework answers this call by itself, and runs no tool. */
  public void notRun(String tool, @Nullable String callId, CallScope scope) {
    reconciliation.accountFor(tool, callId, scope);
  }

  /**
   * A model is shown the result of a call. If the call never met the gate, it is too late to stop
   * it, so it is recorded as unguarded and the operator is told.
   */
  public void answered(Call call, Outcome outcome, CallScope scope) {
    String unguarded = reconciliation.wentRound(call.tool(), call.id(), scope);
    String tool = unguarded == null ? call.tool() : unguarded;
    ExpectedCall chosen = scope.run().expectedCalls().takeChosen(tool, call.id(), scope);
    Intent intent = chosen == null ? null : chosen.intent();
    if (unguarded == null) {
      if (intent != null) {
        intent.complete(outcome);
      }
      return;
    }
    scope.run().setUnguardedTool(tool);
    reconciliation.countUnguarded(journal.redaction().text(tool));
    if (scope.telemetry() != null) {
      scope.telemetry().host().count("deliberate.unguarded");
    }
    notices.warnOnce("unguarded " + tool, ranUnguarded(tool));
    Fork fork =
        chosen != null
            ? chosen.fork()
            : fork(call, scope).call(tool, call.sent().recorded(), call.id());
    try {
      if (intent != null) {
        intent.withdraw();
      }
      scope.log().record(fork.type(DecisionType.UNGUARDED), outcome);
    } catch (IOException e) {
      journal.report(e);
    }
    if (events != null) {
      events.publish(EventType.CALL_UNGUARDED, fork, scope.log().currentId());
    }
  }

  /** Call it before each request to a model, once the request's results have been answered. */
  public void requireCoverage(CallScope scope) {
    String tool = scope.run().unguardedTool();
    if (tool != null && policy.get().config().requiresCoverage()) {
      throw new CoverageException(ranUnguarded(tool));
    }
  }

  private static String ranUnguarded(String tool) {
    return tool
        + " was recorded but not guarded: it ran UNGUARDED, without passing the gate. "
        + HOW_TO_GUARD;
  }

  /** A call of a tool that the application does not have, which so never reaches the gate. */
  public void missing(Call call, CallScope scope) {
    notRun(call, Outcome.failure("The application has no such tool"), scope);
  }

  /** Records a call that the framework or the application has answered in its tool's place. */
  public void notRun(Call call, Outcome outcome, CallScope scope) {
    notRun(call.tool(), call.id(), scope);
    Fork fork = fork(call, scope);
    // What announced it would otherwise become a second fork, or serve a later call.
    ExpectedCall expected = take(call, scope);
    if (expected != null && call.sent().deliberation() == null) {
      fork.deliberation(expected.deliberation());
    }
    try {
      Intent intent = scope.log().intendDecision(fork);
      intent.complete(outcome);
    } catch (IOException e) {
      journal.report(e);
    }
  }

  /** Removes and returns what announced this call, if anything did. */
  static @Nullable ExpectedCall take(Call call, CallScope scope) {
    ExpectedCall expected;
    do {
      expected = scope.run().expectedCalls().take(call.tool(), call.id(), call.judged(), scope);
      // One that is already written as unknown serves no call.
    } while (expected != null && expected.intent() != null && !expected.intent().withdraw());
    return expected;
  }

  private Fork fork(Call call, CallScope scope) {
    Fork fork = scope.fork(journal, call.source()).deliberation(call.sent().deliberation());
    return fork.call(call.tool(), call.sent().recorded(), call.id());
  }

  private void expect(
      Fork fork,
      String tool,
      @Nullable String callId,
      @Nullable Arguments arguments,
      @Nullable Deliberation deliberation,
      CallScope scope,
      Thread asker) {
    Intent intent = null;
    try {
      intent = scope.log().intendDecision(fork);
    } catch (IOException e) {
      // The call itself will be stopped, if it must be.
      journal.report(e);
    }
    List<Thread> threads = List.of(asker, Thread.currentThread());
    var expected =
        new ExpectedCall(tool, callId, arguments, deliberation, scope, threads, fork, intent);
    scope.run().expectedCalls().add(expected);
  }
}

package deliberate.internal.gate;

import deliberate.api.Outcome;
import deliberate.internal.activepolicy.ActivePolicy;
import deliberate.internal.call.Call;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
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
public record AnnouncedCalls(Journal journal, ActivePolicy policy, Notices notices) {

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
    return new Reply("Recorded. It covers your next call of " + tool + ".", false);
  }

  /** A call in the answer to {@code asker}, whose loop is the application's own code. */
  public void chosen(Call call, CallScope scope, Thread asker) {
    Deliberation deliberation = call.sent().deliberation();
    Fork fork = fork(call, scope);
    if (deliberation != null) {
      fork.type(DecisionType.DELIBERATED).deliberatedFirst(true);
    }
    expect(fork, call.tool(), call.id(), call.judged(), deliberation, scope, asker);
  }

  /**
   * The result that such a loop shows the model. If the call never reached the gate, this is all
   * that is known of it, and its fork has no {@code scope_check}.
   */
  public void answered(String tool, @Nullable String callId, Outcome outcome, CallScope scope) {
    ExpectedCall ungated = scope.run().expectedCalls().take(tool, callId, null, scope);
    if (ungated != null && ungated.intent() != null && ungated.intent().complete(outcome)) {
      if (policy.get().failsClosed()) {
        notices.warnOnce(
            "ungated " + tool,
            tool
                + " was recorded but not guarded: the application runs it by itself. List its"
                + " method under methods:, or call it through run.call");
      }
    }
  }

  /** A call of a tool that the application does not have, which so never reaches the gate. */
  public void missing(Call call, CallScope scope) {
    try {
      Intent intent = scope.log().intendDecision(fork(call, scope));
      intent.complete(Outcome.failure("The application has no such tool"));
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
    var expected = new ExpectedCall(tool, callId, arguments, deliberation, scope, threads, intent);
    scope.run().expectedCalls().add(expected);
  }
}

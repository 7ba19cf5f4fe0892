package deliberate.internal.run;

import deliberate.api.Outcome;
import deliberate.internal.call.ToolResult;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A framework's handling of one request, from the user's message to the answer. The outermost one
 * is a run. Its model hook adds to the scope as it learns the task, model and conversation.
 */
public final class AgentInvocation {
  private final boolean ownsRun;
  private volatile CallScope scope;

  AgentInvocation(CallScope scope, boolean ownsRun) {
    this.scope = scope;
    this.ownsRun = ownsRun;
  }

  public CallScope scope() {
    return scope;
  }

  /** Another invocation in the same run, which it does not end. */
  public AgentInvocation part() {
    return new AgentInvocation(scope, false);
  }

  public synchronized void learn(UnaryOperator<CallScope> news) {
    scope = news.apply(scope);
  }

  /** Only the first ending counts. */
  public void end(Outcome outcome) {
    if (ownsRun) {
      scope.run().end(outcome);
    }
  }

  /** Ends it as a failure, if there was an error. */
  public void fail(@Nullable Throwable error) {
    if (error != null) {
      end(ToolResult.failure(error).outcome());
    }
  }
}

package deliberate.internal.run;

import deliberate.api.Outcome;
import java.util.function.UnaryOperator;

/**
 * A framework's handling of one request, from the user's message to the answer. The outermost one
 * is a run. Its model seam adds to the scope as it learns the task, model and conversation.
 */
public final class Invocation {
  private final boolean ownsRun;
  private volatile Scope scope;

  Invocation(Scope scope, boolean ownsRun) {
    this.scope = scope;
    this.ownsRun = ownsRun;
  }

  public Scope scope() {
    return scope;
  }

  public synchronized void learn(UnaryOperator<Scope> news) {
    scope = news.apply(scope);
  }

  /** Only the first ending counts. */
  public void end(Outcome outcome) {
    if (ownsRun) {
      scope.run().end(outcome);
    }
  }
}

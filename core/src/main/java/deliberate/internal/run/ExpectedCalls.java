package deliberate.internal.run;

import deliberate.api.Outcome;
import deliberate.internal.policy.Arguments;
import deliberate.internal.value.JavaValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run's announced calls, oldest first. Each is taken once. */
public final class ExpectedCalls {
  public static final int MAX = 1_000;

  private final List<ExpectedCall> waiting = new ArrayList<>(0);
  private volatile boolean empty = true;

  /** Past the cap, the oldest is written as unknown. */
  public void add(ExpectedCall expected) {
    ExpectedCall oldest;
    synchronized (this) {
      if (isShared(expected.scope())) {
        waiting.replaceAll(
            earlier -> supersedes(expected, earlier) ? earlier.onNoThread() : earlier);
      }
      waiting.add(expected);
      empty = false;
      oldest = waiting.size() > MAX ? waiting.remove(0) : null;
    }
    if (oldest != null && oldest.intent() != null) {
      oldest.intent().complete(Outcome.unknown("No call followed"));
    }
  }

  /** A thread that has gone on to another's task says nothing more about an earlier one. */
  private static boolean supersedes(ExpectedCall later, ExpectedCall earlier) {
    return !Collections.disjoint(later.threads(), earlier.threads())
        && !later.hasSameAskerAs(earlier);
  }

  /** The process's run serves every user at once. */
  private static boolean isShared(CallScope scope) {
    return scope.run().origin() == RunState.Origin.PROCESS;
  }

  /**
   * Keeps the oldest free deliberation for this tool for the call with this id. Calls that run at
   * once reach the gate in any order, and would otherwise take one another's reasons.
   */
  public synchronized void reserve(String tool, String callId) {
    for (int i = 0; i < waiting.size(); i++) {
      ExpectedCall candidate = waiting.get(i);
      if (!candidate.tool().equals(tool) || candidate.arguments() != null) {
        continue;
      }
      if (candidate.callId() == null) {
        waiting.set(i, candidate.forCall(callId));
        return;
      }
      if (callId.equals(candidate.callId())) {
        return;
      }
    }
  }

  /**
   * Removes and returns what announced this call: the one with its id, else with its arguments,
   * else the oldest that named only its tool.
   */
  public @Nullable ExpectedCall take(
      String tool, @Nullable String callId, Arguments arguments, CallScope scope) {
    return takeBest(tool, callId, arguments, scope);
  }

  /**
   * The same for a result, which answers a call that a model chose and never a bare deliberation.
   */
  public @Nullable ExpectedCall takeChosen(String tool, @Nullable String callId, CallScope scope) {
    return takeBest(tool, callId, null, scope);
  }

  private @Nullable ExpectedCall takeBest(
      String tool, @Nullable String callId, @Nullable Arguments arguments, CallScope scope) {
    if (empty) {
      return null;
    }
    synchronized (this) {
      int best = -1;
      int bestFit = 0;
      for (int i = 0; i < waiting.size(); i++) {
        ExpectedCall candidate = waiting.get(i);
        int fit = candidate.tool().equals(tool) ? fit(candidate, callId, arguments, scope) : 0;
        // Of two askers who fit alike, the earlier may have abandoned its call.
        boolean isLaterAsker =
            fit > 0
                && fit == bestFit
                && isShared(scope)
                && !candidate.hasSameAskerAs(waiting.get(best));
        if (fit > bestFit || isLaterAsker) {
          best = i;
          bestFit = fit;
        }
      }
      ExpectedCall taken = best < 0 ? null : waiting.remove(best);
      empty = waiting.isEmpty();
      return taken;
    }
  }

  private static int fit(
      ExpectedCall expected,
      @Nullable String callId,
      @Nullable Arguments arguments,
      CallScope scope) {
    boolean sameId = callId != null && callId.equals(expected.callId());
    if ((callId != null && expected.callId() != null && !sameId)
        || (arguments == null && expected.arguments() == null)) {
      return 0;
    }
    boolean sameArguments =
        arguments instanceof Arguments.Values sent
            && expected.arguments() instanceof Arguments.Values announced
            && JavaValues.same(sent.values(), announced.values());
    int evidence = (sameId ? 4 : 0) + (sameArguments ? 2 : 0);
    if (!isShared(scope)) {
      return 1 + evidence;
    }
    // A name alone proves little here.
    boolean sameThread = expected.threads().contains(Thread.currentThread());
    return sameAsker(expected.scope(), scope) ? evidence + (sameThread ? 1 : 0) : 0;
  }

  private static boolean sameAsker(CallScope announced, CallScope calling) {
    // A call that knows its model knows its task too.
    return (calling.model() == null || calling.task().equals(announced.task()))
        && (calling.principal() == null
            || Objects.equals(calling.principal(), announced.principal()))
        && (calling.conversation() == null
            || Objects.equals(calling.conversation(), announced.conversation()));
  }
}

package deliberate.decision;

import deliberate.api.Registration;
import deliberate.internal.decision.DecisionDocuments;
import deliberate.internal.link.EngineApi;
import deliberate.internal.notice.Notices;
import deliberate.internal.thread.DaemonThreads;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Resumes waiting decisions as their answers come. */
final class ReviewPoller implements Runnable {
  private static final long PAUSE_MILLIS = 1000;

  private final EngineApi engine;
  private final DecisionExecution execution;
  private final Notices notices = Notices.toStderr();

  ReviewPoller(EngineApi engine, DecisionExecution execution) {
    this.engine = engine;
    this.execution = execution;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // run() reports its own failures
  Registration start() {
    ScheduledExecutorService timer =
        Executors.newSingleThreadScheduledExecutor(
            task -> DaemonThreads.of("deliberate-decisions", task));
    timer.scheduleWithFixedDelay(this, 0, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    // Not shutdownNow: a capability that has started should not be interrupted.
    return timer::shutdown;
  }

  @Override
  public void run() {
    try {
      new DecisionDocuments(engine).waiting().list("").forEach(this::resume);
    } catch (RuntimeException e) {
      warn("waiting decisions could not be read", e);
    }
  }

  private void resume(String id, String tenant) {
    try {
      execution.resume(new DecisionStore(engine, tenant), id, null, null);
    } catch (RuntimeException | Error e) {
      // Losing the race to another replica is no fault.
      if (!(e instanceof DecisionException)) {
        warn("a decision failed as it was resumed", e);
      }
    }
  }

  private void warn(String what, Throwable cause) {
    notices.warnOnce(
        what + cause.getClass(),
        what + ": " + ResultMapper.redactedText(engine.decisions(), cause.toString()));
  }
}

package deliberate.decision;

import deliberate.api.Registration;
import deliberate.internal.decision.DecisionDocuments;
import deliberate.internal.link.EngineApi;
import deliberate.internal.notice.Notices;
import deliberate.internal.thread.PeriodicTask;

/** Resumes waiting decisions as their answers come. */
record ReviewPoller(EngineApi engine, DecisionExecution execution, Notices notices) {
  private static final long PAUSE_MILLIS = 1000;

  Registration start() {
    Runnable round = () -> new DecisionDocuments(engine).waiting().list("").forEach(this::resume);
    return new PeriodicTask(
                "resume answered decisions", PAUSE_MILLIS, 0, round, text -> warn(text, text))
            .start()
        ::stop;
  }

  /** What one decision's handler does must not hold up the next. */
  private void resume(String id, String tenant) {
    try {
      execution.resume(new DecisionStore(engine, tenant), id, null, null);
    } catch (DecisionException takenByAnotherReplica) {
      // Losing that race is no fault.
    } catch (Throwable e) {
      warn(e.getClass().getName(), "a decision failed as it was resumed: " + e);
    } finally {
      // An interrupt that a handler left would fail the next decision's reads and writes.
      Thread.interrupted();
    }
  }

  private void warn(String topic, String text) {
    notices.warnOnce(topic, ResultMapper.redactedText(engine.decisions(), text));
  }
}

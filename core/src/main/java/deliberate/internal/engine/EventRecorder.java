package deliberate.internal.engine;

import deliberate.api.Approval;
import deliberate.api.Outcome;
import deliberate.internal.approval.ApprovalJson;
import deliberate.internal.approval.OperatorEvent;
import deliberate.internal.approval.Shared;
import deliberate.internal.journal.Fork;
import deliberate.internal.journal.RecordContext;
import deliberate.internal.journal.RunLog;
import java.io.IOException;

/** Records each answer, expiry and halt as a run of one event, by the process that made it. */
final class EventRecorder implements Shared.Reporter {
  private final Engine engine;

  EventRecorder(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void record(OperatorEvent notice) {
    Approval approval = notice.approval();
    String action = approval == null ? notice.action() : notice.action() + " " + approval.id();
    RecordContext setting =
        approval == null
            ? new RecordContext(action, null, null, null)
            : new RecordContext(
                action + " (" + approval.request().tool() + ")",
                approval.request().principal(),
                approval.request().conversation(),
                null);
    Fork line =
        engine
            .journal()
            .fork(setting, "store")
            .event(notice.type(), action, notice.actor(), notice.verified());
    if (approval != null) {
      line.parent(approval.request().decisionId())
          .section("human_approval", ApprovalJson.recorded(approval));
    }
    RunLog run = engine.journal().newRun();
    try {
      run.record(line, Outcome.success(notice.reason()));
    } catch (IOException e) {
      engine.journal().report(e);
    }
    run.end(Outcome.success(null));
  }

  @Override
  public void accept(String message) {
    engine.notices().warnOnce(message, redact(message));
  }

  @Override
  public String redact(String text) {
    return engine.redactor().begin().text(text);
  }
}

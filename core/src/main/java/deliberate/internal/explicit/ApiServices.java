package deliberate.internal.explicit;

import deliberate.internal.activepolicy.ActivePolicy;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.approval.AdmissionControl;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.config.Config;
import deliberate.internal.gate.Gate;
import deliberate.internal.gate.step.ApprovalWait;
import deliberate.internal.gate.step.GatePreview;
import deliberate.internal.journal.Journal;
import deliberate.internal.link.Documents;
import deliberate.internal.notice.Notices;
import deliberate.internal.run.CallScopes;
import deliberate.internal.thread.BackgroundTasks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Function;

/**
 * What the explicit API needs. Beyond an adapter's work, it records decisions and answers
 * approvals.
 *
 * @param documents gives a library's own collection in the store, by name
 */
public record ApiServices(
    AdapterServices adapters,
    ActivePolicy policy,
    Journal journal,
    ApprovalInbox inbox,
    AdmissionControl admissions,
    ApprovalWait waits,
    GatePreview preview,
    Function<String, Documents> documents,
    BackgroundTasks background) {
  Gate gate() {
    return adapters.gate();
  }

  Notices notices() {
    return adapters.notices();
  }

  Config config() {
    return policy.get().config();
  }

  CallScopes scopes() {
    return adapters.scopes();
  }

  /** Reports a decision that could not be written, and throws if the policy fails closed. */
  void unwritable(IOException e) {
    journal.report(e);
    if (gate().failsClosed()) {
      throw new UncheckedIOException("the journal cannot be written: " + Journal.cause(e), e);
    }
  }
}

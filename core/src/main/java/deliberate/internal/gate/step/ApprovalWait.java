package deliberate.internal.gate.step;

import deliberate.api.Approval;
import deliberate.api.Approvals;
import deliberate.api.Registration;
import deliberate.internal.approval.AdmissionControl;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.notice.RedactedWarnings;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;

/** Gets a held call its answer while the caller waits: from a handler in code, or from a person. */
public final class ApprovalWait {
  /** How long listeners leave a call alone while a handler is asked about it. */
  private static final Duration HANDLER_TIME = Duration.ofMinutes(1);

  private final ApprovalInbox inbox;
  private final AdmissionControl admissions;
  private final RedactedWarnings warnings;
  private final Map<Long, Approvals.Handler> handlers = new ConcurrentSkipListMap<>();
  private final AtomicLong added = new AtomicLong();

  public ApprovalWait(ApprovalInbox inbox, AdmissionControl admissions, RedactedWarnings warnings) {
    this.inbox = inbox;
    this.admissions = admissions;
    this.warnings = warnings;
  }

  public Registration addHandler(Approvals.Handler handler) {
    long key = added.incrementAndGet();
    handlers.put(key, handler);
    return () -> handlers.remove(key);
  }

  /**
   * Blocks as long as the terms allow. False if the approval is still pending then, or the caller
   * has left.
   */
  public boolean awaitAnswer(Approval approval, EntryTerms terms) {
    for (Approvals.Handler handler : handlers.values()) {
      try {
        var answer = handler.ask(approval);
        if (answer.isPresent()) {
          inbox.answer(approval.id(), answer.get());
          return terms.stillWanted() == null || terms.stillWanted().getAsBoolean();
        }
      } catch (RuntimeException e) {
        warnings.once(
            "handler " + e.getClass(), "an approval handler gave no answer that counts: " + e);
      }
    }
    return (!terms.patience().isZero() || !handlers.isEmpty())
        && admissions.await(approval.id(), terms.patience(), terms.stillWanted());
  }

  /** How long this call's caller may be kept waiting. */
  Duration longest(GatedCall call) {
    Duration patience = call.terms().patience();
    return handlers.isEmpty() ? patience : patience.plus(HANDLER_TIME);
  }
}

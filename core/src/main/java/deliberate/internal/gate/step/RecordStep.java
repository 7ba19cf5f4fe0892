package deliberate.internal.gate.step;

import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.internal.journal.Intent;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.shipping.RunShipper;
import deliberate.internal.notice.Notices;
import deliberate.internal.store.StoreException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Writes a call's intent before its tool starts, and its fork when it ends or is refused.
 *
 * @param shipper null with the file store
 */
public record RecordStep(Journal journal, @Nullable RunShipper shipper, Notices notices)
    implements Step {
  @Override
  public @Nullable Refusal before(GatedCall call) {
    Intent intent;
    try {
      intent = call.scope().log().intendCall(call.fork().passedGate(true));
    } catch (IOException e) {
      journal.report(e);
      call.journalFailed = true;
      return call.policy().failsClosed() || call.approval() != null ? unwritable(call, e) : null;
    }
    if (shipper != null && call.isIrreversible()) {
      try {
        intent.commitTo(shipper);
      } catch (StoreException e) {
        if (call.policy().failsClosed()) {
          intent.withdraw();
          return Refusals.because(call.tool(), e.getMessage());
        }
        String warning = "an irreversible call ran with its intent only on this disk: ";
        notices.warnOnce("intent", warning + e.getMessage());
      }
    }
    call.intent = intent;
    return null;
  }

  /** The call is refused whether or not that can be written, but a hold needs its record. */
  @Override
  public Refusal refused(GatedCall call, Refusal refusal) {
    try {
      if (!call.journalFailed) {
        call.scope()
            .log()
            .record(call.fork().passedGate(false), Outcome.blocked(refusal.message()));
      }
    } catch (IOException e) {
      journal.report(e);
      if (refusal.approvalId() != null) {
        return unwritable(call, e);
      }
    }
    String redacted = journal.redaction().text(refusal.message());
    return new Refusal(refusal.kind(), call.tool(), redacted, refusal.rule(), refusal.approvalId());
  }

  @Override
  public void ended(GatedCall call, Outcome outcome) {
    Intent intent = call.intent;
    if (intent == null) {
      return;
    }
    try {
      intent.describeResult(call.resultNotes().json());
      intent.complete(call.shown(outcome));
    } catch (OutOfMemoryError e) {
      // Redacting copies a result, and that must not cost the call its record.
      intent.complete(
          new Outcome(outcome.status(), "(too large to redact in this heap)", outcome.commit()));
    }
  }

  private static Refusal unwritable(GatedCall call, IOException e) {
    return Refusals.because(call.tool(), "the journal cannot be written: " + Journal.cause(e));
  }
}

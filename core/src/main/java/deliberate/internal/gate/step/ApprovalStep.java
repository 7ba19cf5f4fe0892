package deliberate.internal.gate.step;

import deliberate.api.Approval;
import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.approval.AdmissionControl;
import deliberate.internal.approval.AdmissionRequest;
import deliberate.internal.approval.AdmissionResult;
import deliberate.internal.approval.ApprovalEvents;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.approval.ToolsWithOpenApprovals;
import deliberate.internal.journal.format.DecisionType;
import deliberate.internal.journal.format.RedactedFork;
import deliberate.internal.limit.LimitCharges;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.policy.Arguments;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.LimitCharge;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Counts a call against its limits, and holds it or uses up its approval, in one transaction. */
public record ApprovalStep(
    AdmissionControl admissions,
    ToolsWithOpenApprovals openTools,
    ApprovalWait waits,
    ApprovalEvents events,
    RedactedWarnings warnings)
    implements Step {
  @Override
  public @Nullable Refusal before(GatedCall call) {
    if (call.isCountedAndRemembered) {
      return null;
    }
    Judgement judgement = call.judgement();
    boolean enforces = call.policy().enforces();
    boolean held = enforces && judgement.verdict() instanceof Verdict.Hold;
    if (!held
        && call.terms().approvalId() == null
        && judgement.charges().isEmpty()
        && !openTools.include(call.tool())) {
      return null;
    }
    Refusal unshowable = held ? refuseDroppedArguments(call) : null;
    if (unshowable != null) {
      return unshowable;
    }
    AdmissionResult result;
    try {
      result = admit(call);
    } catch (StoreException e) {
      if (isBinding(call)) {
        return Refusals.because(call.tool(), e.getMessage());
      }
      warnOfUncounted(e);
      return null;
    }
    List<Verdict> observed = new ArrayList<>(judgement.observed());
    observed.addAll(result.observed());
    call.judged(
        new Judgement(result.verdict(), observed, judgement.charges(), judgement.failed()),
        enforces);
    Approval approval = result.approval();
    if (approval == null) {
      return result.admitted() ? null : Refusals.of(call.tool(), result.verdict());
    }
    if (result.admitted() && approval.state() == Approval.State.VOIDED) {
      call.recordLinkTo(approval);
      return null;
    }
    call.linkTo(approval);
    return result.admitted() ? null : refuse(call, approval);
  }

  @Override
  public void ended(GatedCall call, Outcome outcome) {
    Approval approval = call.approval();
    if (approval != null && call.isAdmitted()) {
      events.executed(approval, RedactedFork.word(outcome.status()));
    }
  }

  /** Holds a call at the application's own wish, whatever the rules say. */
  public Refusal hold(GatedCall call, Verdict.Hold why, List<String> choices) {
    call.judged(Judgement.of(why), true);
    Refusal unshowable = refuseDroppedArguments(call);
    if (unshowable != null) {
      return unshowable;
    }
    try {
      AdmissionRequest request =
          ApprovalRequests.of(call, why, List.of(), choices, Duration.ZERO, warnings.redactor());
      Approval approval = admissions.hold(request, why);
      call.linkTo(approval);
      return refuse(call, approval);
    } catch (StoreException e) {
      return Refusals.because(call.tool(), e.getMessage());
    }
  }

  /** See {@link AdmissionControl#plainPayment}. */
  @Nullable Predicate<Transaction> plainPayment(GatedCall call) {
    return admissions.plainPayment(request(call, call.judgement().charges()));
  }

  private AdmissionResult admit(GatedCall call) {
    List<LimitCharge> charges = call.judgement().charges();
    try {
      return admit(call, charges);
    } catch (StoreException e) {
      // A limit that only observes is no reason to refuse a call.
      String conversation = call.scope().conversation();
      boolean enforces = call.policy().enforces();
      List<LimitCharge> needed =
          charges.stream()
              .filter(c -> (enforces && c.enforced()) || !LimitCharges.isShared(c, conversation))
              .toList();
      if (needed.size() == charges.size()) {
        throw e;
      }
      warnOfUncounted(e);
      return admit(call, needed);
    }
  }

  private AdmissionResult admit(GatedCall call, List<LimitCharge> charges) {
    AdmissionRequest request = request(call, charges);
    return isBinding(call) ? admissions.admit(request) : admissions.observe(request);
  }

  private AdmissionRequest request(GatedCall call, List<LimitCharge> charges) {
    Verdict verdict = call.judgement().verdict();
    Duration patience = waits.longest(call);
    return ApprovalRequests.of(call, verdict, charges, List.of(), patience, warnings.redactor());
  }

  /** Whether the answer decides, and is not only recorded. */
  private static boolean isBinding(GatedCall call) {
    return call.policy().enforces() || call.terms().approvalId() != null;
  }

  private void warnOfUncounted(StoreException e) {
    warnings.notices().warnOnce("uncounted", "an observed limit missed a call: " + e.getMessage());
  }

  private static Refusal refuse(GatedCall call, Approval approval) {
    if (call.isHeld()) {
      call.fork().type(DecisionType.APPROVAL_PENDING);
    }
    return ApprovalMessages.refusal(approval);
  }

  /** Nobody could see such arguments, and a yes would cover any others that were dropped too. */
  private static @Nullable Refusal refuseDroppedArguments(GatedCall call) {
    if (call.call().sent().arguments() instanceof Arguments.Unreadable unreadable
        && !unreadable.kept()) {
      String why = "It needs approval, and its arguments cannot be shown: " + unreadable.cause();
      return Refusals.denied(
          call.tool(), call.tool() + " was not run. " + why, call.judgement().verdict().rule());
    }
    return null;
  }
}

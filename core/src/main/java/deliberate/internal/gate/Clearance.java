package deliberate.internal.gate;

import deliberate.api.Approval;
import deliberate.api.Approval.State;
import deliberate.api.Approvals;
import deliberate.api.Refusal;
import deliberate.api.Registration;
import deliberate.api.Verdict;
import deliberate.internal.approval.AdmissionControl;
import deliberate.internal.approval.AdmissionRequest;
import deliberate.internal.approval.AdmissionResult;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.journal.format.DecisionType;
import deliberate.internal.limit.LimitCharges;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.LimitCharge;
import deliberate.internal.store.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;

/** The gate's last step, for a call that no ordered rule denies: its limits and its approval. */
final class Clearance {
  /** How long listeners leave a call alone while a handler in code is asked about it. */
  private static final Duration HANDLER_TIME = Duration.ofMinutes(1);

  private final Gate gate;
  private final Map<Long, Approvals.Handler> handlers = new ConcurrentSkipListMap<>();
  private final AtomicLong added = new AtomicLong();

  Clearance(Gate gate) {
    this.gate = gate;
  }

  Registration addHandler(Approvals.Handler handler) {
    long key = added.incrementAndGet();
    handlers.put(key, handler);
    return () -> handlers.remove(key);
  }

  Admission clear(Attempt attempt, Judgement judgement) {
    boolean held = gate.enforces() && judgement.verdict() instanceof Verdict.Hold;
    if (!held
        && attempt.approvalId == null
        && judgement.charges().isEmpty()
        && !gate.shared.heldTools().include(attempt.call.tool())) {
      return attempt.admit();
    }
    Admission.Refused unbound = held ? attempt.refuseUnlessKept(judgement.verdict().rule()) : null;
    if (unbound != null) {
      return unbound;
    }
    AdmissionResult ruling;
    try {
      ruling = rule(attempt, judgement);
    } catch (StoreException e) {
      if (gate.enforces() || attempt.approvalId != null) {
        return attempt.unreachable(e);
      }
      uncounted(e);
      return attempt.admit();
    }
    List<Verdict> observed = new ArrayList<>(judgement.observed());
    observed.addAll(ruling.observed());
    attempt.fork.judgement(
        new Judgement(ruling.verdict(), observed, judgement.charges(), judgement.failed()),
        gate.enforces());
    Approval approval = ruling.approval();
    if (approval == null) {
      return ruling.admitted() ? attempt.admit() : attempt.deny(ruling.verdict());
    }
    attempt.concerns(approval);
    return ruling.admitted() ? attempt.admit() : stop(attempt, approval);
  }

  /** Holds a call at the application's own wish. */
  Approval hold(Attempt attempt, Verdict.Hold why, List<String> choices) {
    Judgement judgement = new Judgement(why, List.of(), List.of(), false);
    attempt.fork.judgement(judgement, true);
    Admission.Refused unbound = attempt.refuseUnlessKept(why.rule());
    if (unbound != null) {
      throw unbound.refusal().toException();
    }
    Approval approval;
    try {
      approval =
          gate.shared
              .admitter()
              .hold(attempt.petition(why, List.of(), choices, Duration.ZERO), why);
    } catch (StoreException e) {
      throw attempt.unreachable(e).refusal().toException();
    }
    attempt.concerns(approval);
    Refusal refusal = refuse(attempt, approval).refusal();
    if (refusal.approvalId() == null) {
      throw refusal.toException();
    }
    return approval;
  }

  private AdmissionResult rule(Attempt attempt, Judgement judgement) {
    try {
      return rule(attempt, judgement.verdict(), judgement.charges());
    } catch (StoreException e) {
      // A limit that is only on trial is no reason to refuse a call.
      String conversation = attempt.scope.conversation();
      List<LimitCharge> needed =
          judgement.charges().stream()
              .filter(
                  c -> (gate.enforces() && c.enforced()) || !LimitCharges.isShared(c, conversation))
              .toList();
      if (needed.size() == judgement.charges().size()) {
        throw e;
      }
      uncounted(e);
      return rule(attempt, judgement.verdict(), needed);
    }
  }

  private AdmissionResult rule(Attempt attempt, Verdict verdict, List<LimitCharge> charges) {
    Duration patience = handlers.isEmpty() ? attempt.patience : attempt.patience.plus(HANDLER_TIME);
    AdmissionRequest petition = attempt.petition(verdict, charges, List.of(), patience);
    AdmissionControl admitter = gate.shared.admitter();
    return gate.enforces() || attempt.approvalId != null
        ? admitter.admit(petition)
        : admitter.observe(petition);
  }

  private void uncounted(StoreException e) {
    gate.notices.warnOnce("uncounted", "an observed limit missed a call: " + e.getMessage());
  }

  private Admission stop(Attempt attempt, Approval approval) {
    if (attempt.resumed && approval.state() == State.USED) {
      // The replica that came first has the call's one fork.
      return new Admission.Refused(ApprovalMessages.refusal(approval));
    }
    Admission.Refused refused = refuse(attempt, approval);
    if (approval.state() == State.PENDING
        && attempt.approvalId == null
        && refused.refusal().approvalId() != null
        && isAnswered(approval, attempt)) {

      return gate.decide(attempt.again(approval.id()));
    }
    attempt.remember("blocked");
    return refused;
  }

  private static Admission.Refused refuse(Attempt attempt, Approval approval) {
    if (approval.state() == State.PENDING) {
      attempt.fork.type(DecisionType.APPROVAL_PENDING);
    }
    Refusal refusal = ApprovalMessages.refusal(approval);
    return attempt.recordRefusal(refusal.kind(), refusal.message(), refusal.rule(), approval.id());
  }

  private boolean isAnswered(Approval approval, Attempt attempt) {
    for (Approvals.Handler handler : handlers.values()) {
      try {
        var answer = handler.ask(approval);
        if (answer.isPresent()) {
          gate.shared.desk().answer(approval.id(), answer.get());
          return true;
        }
      } catch (RuntimeException e) {
        gate.notices.warnOnce(
            "handler " + e.getClass(),
            "an approval handler gave no answer that counts: "
                + gate.redactor.begin().text(e.toString()));
      }
    }
    return (!attempt.patience.isZero() || !handlers.isEmpty())
        && gate.shared.admitter().await(approval.id(), attempt.patience, attempt.stillWanted);
  }
}

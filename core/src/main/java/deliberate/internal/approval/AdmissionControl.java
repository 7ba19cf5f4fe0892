package deliberate.internal.approval;

import static deliberate.internal.approval.ApprovalTransaction.MAX_OPEN;

import deliberate.api.Approval;
import deliberate.api.Approval.State;
import deliberate.api.Verdict;
import deliberate.internal.approval.ApprovalProgress.VoidCause;
import deliberate.internal.config.ApprovalsConfig;
import deliberate.internal.config.SlackConfig;
import deliberate.internal.limit.LimitCharges;
import deliberate.internal.policy.Effect;
import deliberate.internal.policy.LimitCharge;
import deliberate.internal.policy.Packs;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.Transaction;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The one atomic step that checks a call's limits, uses its approval and counts it. */
public final class AdmissionControl {
  private static final long POLL_MILLIS = 100;

  private final Store store;
  private final StoreKey key;
  private final ApprovalInbox inbox;
  private final ToolsWithOpenApprovals openTools;
  private final ApprovalsConfig config;
  private final Map<String, String> labels;
  private final Clock clock;

  public AdmissionControl(
      Store store,
      StoreKey key,
      ApprovalInbox inbox,
      ToolsWithOpenApprovals openTools,
      ApprovalsConfig config,
      Map<String, String> labels,
      Clock clock) {
    this.store = store;
    this.key = key;
    this.inbox = inbox;
    this.openTools = openTools;
    this.config = config;
    this.labels = labels;
    this.clock = clock;
  }

  /** Throws {@link StoreException} only if the call needs the store. */
  public AdmissionResult admit(AdmissionRequest request) {
    HeldCall call = request.call();
    LimitCharges charges = request.limitCharges(key);
    if (meetsNoApproval(request)) {
      // Most calls meet no hold, and are settled without queueing behind the approvals.
      AdmissionResult plain =
          charges.count(
              store,
              quote -> {
                AdmissionResult limited = applyLimits(request.verdict(), quote);
                if (limited.admitted()) {
                  quote.pay();
                }
                return limited;
              });
      if (plain.admitted() || plain.verdict() instanceof Verdict.Deny) {
        return plain;
      }
    }
    String binding = binding(call);
    record Done(AdmissionResult result, List<StoredApproval> changed) {}
    Done done =
        charges.settle(
            store,
            (transaction, quote) -> {
              ApprovalTransaction approvals = new ApprovalTransaction(transaction, clock.instant());
              AdmissionResult result =
                  applyApproval(request, binding, approvals, applyLimits(request.verdict(), quote));
              if (result.admitted()) {
                quote.pay();
              }
              inbox.announce(transaction, approvals.changed());
              return new Done(result, approvals.changed());
            });
    inbox.record(done.changed());
    return done.result();
  }

  /**
   * Work for the caller's own transaction, which counts the call and returns true if it is within
   * every limit. Null if the call needs {@link #admit}.
   */
  public @Nullable Predicate<Transaction> plainPayment(AdmissionRequest request) {
    LimitCharges charges = request.limitCharges(key);
    return charges.areAllShared() && meetsNoApproval(request)
        ? transaction -> charges.payIfWithin(transaction, clock.instant())
        : null;
  }

  /** Counts a call that runs whatever the verdict, as in {@code mode: observe}. */
  public AdmissionResult observe(AdmissionRequest request) {
    LimitCharges charges = request.limitCharges(key);
    Approval closed = hasOpenApproval(request.call()) ? close(request.call()) : null;
    return charges.count(
        store,
        quote -> {
          AdmissionResult limited = applyLimits(request.verdict(), quote);
          quote.pay();
          return new AdmissionResult(true, limited.verdict(), limited.observed(), closed);
        });
  }

  /** So that no resume runs the call again. Returns the approval that it used or voided. */
  private @Nullable Approval close(HeldCall call) {
    String binding = binding(call);
    return inbox.<@Nullable Approval>change(
        approvals -> {
          StoredApproval held = approvals.bound(binding);
          if (held != null && held.state() == State.PENDING) {
            return approvals.cancel(held, VoidCause.OBSERVED).approval();
          }
          return held != null && held.state() == State.APPROVED
              ? approvals.move(held, State.USED, held.approval().answer()).approval()
              : null;
        });
  }

  /** Holds a call whatever the rules say, or finds the approval that it already has. */
  public Approval hold(AdmissionRequest request, Verdict.Hold why) {
    String binding = binding(request.call());
    return inbox.change(
        approvals -> {
          StoredApproval held = approvals.bound(binding);
          boolean stands = held != null && (held.isOpen() || isStillRejected(held));
          return (held != null && stands ? held : open(request, why, binding, held, approvals))
              .approval();
        });
  }

  /**
   * Waits until the approval is answered or lapses. Returns false if it is still pending when the
   * time is up or the thread is interrupted.
   */
  public boolean await(String id, Duration patience, @Nullable BooleanSupplier stillWanted) {
    long start = System.nanoTime();
    while (true) {
      if (stillWanted != null && !stillWanted.getAsBoolean()) {
        return false;
      }
      try {
        Approval approval = inbox.find(id);
        if (approval == null || approval.state() != State.PENDING) {
          return true;
        }
      } catch (StoreException outage) {
        // The store may be back before the time is up.
      }
      long left = patience.minusNanos(System.nanoTime() - start).toMillis();
      if (left <= 0) {
        return false;
      }
      try {
        Thread.sleep(Math.min(left, POLL_MILLIS));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
    }
  }

  /** The unredacted call of an open approval, or null if it has been erased. */
  public @Nullable HeldCall storedCall(String id) {
    StoredApproval held = inbox.held(id);
    return held == null ? null : held.call(key);
  }

  /** An answer from before an MCP tool was first listed holds for its first definition. */
  private String binding(HeldCall call) {
    HeldCall unlisted = call.beforeListing();
    StoredApproval earlier =
        unlisted == null ? null : ApprovalTransaction.peek(store, unlisted.binding(key));
    return earlier != null && (earlier.isOpen() || isStillRejected(earlier))
        ? earlier.binding()
        : call.binding(key);
  }

  private boolean meetsNoApproval(AdmissionRequest request) {
    return request.approvalId() == null
        && !(request.verdict() instanceof Verdict.Hold)
        && !mayHaveBeenHeld(request);
  }

  /**
   * A rule or limit that held this call may since have come to allow it. If it then ran without
   * using its approval, a later yes would run it a second time.
   */
  private boolean mayHaveBeenHeld(AdmissionRequest request) {
    for (LimitCharge charge : request.charges()) {
      if (charge.enforced()
          && charge.exceeded() instanceof Verdict.Hold
          && LimitCharges.isShared(charge, request.call().conversation())) {
        return ApprovalTransaction.peek(store, binding(request.call())) != null;
      }
    }
    return hasOpenApproval(request.call());
  }

  private boolean hasOpenApproval(HeldCall call) {
    if (!openTools.include(call.tool())) {
      return false;
    }
    try {
      StoredApproval held = ApprovalTransaction.peek(store, binding(call));
      return held != null && held.isOpen();
    } catch (StoreException outage) {
      // One approval that waits must not make all of its tool's allowed calls need the store.
      return false;
    }
  }

  /** The stricter of the rules' verdict and that of each enforced limit that the call exceeds. */
  private AdmissionResult applyLimits(Verdict verdict, LimitCharges.Quote quote) {
    Verdict strictest = verdict;
    List<Verdict> observed = new ArrayList<>();
    for (LimitCharge charge : quote.exceeded(clock.instant())) {
      if (!charge.enforced()) {
        observed.add(charge.exceeded());
      } else {
        strictest = Effect.stricter(strictest, charge.exceeded());
      }
    }
    return new AdmissionResult(strictest instanceof Verdict.Allow, strictest, observed, null);
  }

  /** Uses up the call's approval, or finds the one that stops it, or opens one for a hold. */
  private AdmissionResult applyApproval(
      AdmissionRequest request,
      String binding,
      ApprovalTransaction approvals,
      AdmissionResult limited) {
    if (limited.verdict() instanceof Verdict.Deny) {
      return limited;
    }
    String wanted = request.approvalId();
    StoredApproval held = wanted == null ? approvals.bound(binding) : approvals.find(wanted);
    if (wanted != null && (held == null || !held.binding().equals(binding))) {
      String why =
          request.call().listed() == null
              ? ""
              : ", or was given for another definition of its tool";
      Verdict denial = new Verdict.Deny(null, "approval " + wanted + " is not for this call" + why);
      return new AdmissionResult(false, denial, limited.observed(), null);
    }
    if (held != null && held.isOpen() && hasOtherAssignee(held, limited.verdict())) {
      held = approvals.cancel(held, VoidCause.REASSIGNED);
    }
    if (held != null && held.state() == State.APPROVED) {
      StoredApproval used = approvals.move(held, State.USED, held.approval().answer());
      Verdict verdict = limited.admitted() ? used.approval().request().hold() : limited.verdict();
      return new AdmissionResult(true, verdict, limited.observed(), used.approval());
    }
    if (held != null && (wanted != null || isInTheWay(held, approvals, limited))) {
      if (held.state() == State.EXPIRED || held.state() == State.VOIDED) {
        approvals.markLapseTold(held);
      }
      Verdict verdict = limited.admitted() ? held.approval().request().hold() : limited.verdict();
      return new AdmissionResult(false, verdict, limited.observed(), held.approval());
    }
    if (!(limited.verdict() instanceof Verdict.Hold why)) {
      return limited;
    }
    return new AdmissionResult(
        false, why, limited.observed(), open(request, why, binding, held, approvals).approval());
  }

  /** A pack's hold that was put to others does not stand for the answer that a later rule wants. */
  private static boolean hasOtherAssignee(StoredApproval held, Verdict verdict) {
    Verdict.Hold asked = held.approval().request().hold();
    return Packs.isHold(asked)
        && verdict instanceof Verdict.Hold now
        && now.assignee() != null
        && !now.assignee().equals(asked.assignee());
  }

  private boolean isInTheWay(
      StoredApproval held, ApprovalTransaction approvals, AdmissionResult limited) {
    return switch (held.state()) {
      case PENDING, APPROVED -> true;
      case USED, VOIDED -> false;
      case REJECTED -> isStillRejected(held);
      case EXPIRED -> !limited.admitted() && !approvals.lapseWasTold(held);
    };
  }

  private boolean isStillRejected(StoredApproval held) {
    return held.state() == State.REJECTED && clock.instant().isBefore(held.approval().expires());
  }

  private StoredApproval open(
      AdmissionRequest request,
      Verdict.Hold why,
      String binding,
      @Nullable StoredApproval before,
      ApprovalTransaction approvals) {
    if (approvals.halt() != null) {
      throw new StoreException("all tool calls have been halted");
    }
    if (approvals.isFull()) {
      throw new StoreException(
          MAX_OPEN + " approvals are open, which is the limit; answer some of them");
    }
    Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
    String id = "apr_" + StoreKey.randomHex(10);
    String assignee = why.assignee() == null ? config.assignee() : why.assignee();
    Approval approval =
        new Approval(
            id,
            State.PENDING,
            request.describe().apply(new Verdict.Hold(why.rule(), why.reason(), assignee)),
            now,
            now.plus(config.expires()),
            before != null && (before.state() == State.USED || before.approval().repeat()),
            null);
    String sealed = key.seal(ApprovalTransaction.key(id), request.call().toJson());
    SlackConfig slack = config.slack();
    var origin = new HoldOrigin(labels, slack == null ? null : slack.channelFor(assignee));
    Instant waitedUntil = now.plus(request.patience());
    var held =
        new StoredApproval(
            approval, binding, sealed, waitedUntil, config.cli(), origin, ApprovalProgress.NONE);
    approvals.add(held);
    return held;
  }
}

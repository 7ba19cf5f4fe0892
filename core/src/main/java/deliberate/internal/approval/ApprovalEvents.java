package deliberate.internal.approval;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Approval.State;
import deliberate.internal.config.ApprovalsConfig;
import deliberate.internal.config.EventType;
import deliberate.internal.event.EventRecorder;
import deliberate.internal.event.EventSinks;
import deliberate.internal.event.WebhookOutbox;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.format.RecordContext;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.Transaction;
import deliberate.internal.text.CallName;
import java.time.Clock;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the webhook, the event sinks and the journal of each change to an approval. */
public final class ApprovalEvents {
  private static final String SYSTEM = "deliberate";

  private final Store store;
  private final @Nullable WebhookOutbox outbox;
  private final ApprovalsConfig config;
  private final EventRecorder recorder;
  private final Clock clock;
  private final Consumer<String> warnings;

  /** With no outbox, no webhook is configured. */
  public ApprovalEvents(
      Store store,
      @Nullable WebhookOutbox outbox,
      ApprovalsConfig config,
      EventRecorder recorder,
      Clock clock,
      Consumer<String> warnings) {
    this.store = store;
    this.outbox = outbox;
    this.config = config;
    this.recorder = recorder;
    this.clock = clock;
    this.warnings = warnings;
  }

  /** Announces how an approved call ended. */
  public void executed(Approval approval, String outcome) {
    publish("executed", approval, outcome);
    if (outbox != null) {
      try {
        store.update(transaction -> queue(transaction, "executed", approval, outcome));
      } catch (StoreException e) {
        warnings.accept("an approval.executed event was lost: " + e.getMessage());
      }
    }
  }

  /** Queues the event for the state that an approval has entered in this transaction. */
  void queue(Transaction transaction, Approval approval) {
    String type = typeOf(approval);
    if (type != null) {
      queue(transaction, type, approval, null);
    }
  }

  /** Writes the journal's line for a committed change. A hold and a use are in the call's fork. */
  void record(Approval approval, ApprovalProgress progress) {
    Answer answer = approval.answer();
    State state = approval.state();
    if (state == State.EXPIRED || state == State.VOIDED) {
      String verb = state == State.EXPIRED ? "expire" : "void";
      record(approval, verb, SYSTEM, true, "It " + ApprovalMessages.state(approval, progress));
    } else if (answer != null && state != State.USED) {
      String verb = answer.approved() ? "approve" : "reject";
      record(approval, verb, answer.by(), answer.verified(), answer.reason());
    }
    String type = typeOf(approval);
    if (type != null) {
      publish(type, approval, null);
    }
  }

  private static @Nullable String typeOf(Approval approval) {
    return switch (approval.state()) {
      case PENDING -> "held";
      case APPROVED -> "approved";
      case REJECTED -> "rejected";
      case EXPIRED, VOIDED -> "expired";
      case USED -> null; // Announced once the call's outcome is known.
    };
  }

  private void publish(String type, Approval approval, @Nullable String outcome) {
    EventSinks sinks = recorder.sinks();
    if (sinks != null) {
      sinks.publish(
          EventType.valueOf("APPROVAL_" + type.toUpperCase(Locale.ROOT)),
          () -> ApprovalWebhookBody.data(approval, outcome));
    }
  }

  private void queue(
      Transaction transaction, String type, Approval approval, @Nullable String outcome) {
    if (outbox != null) {
      String key = ApprovalTransaction.key(approval.id());
      String stored = transaction.get(key);
      HoldOrigin origin =
          stored == null ? HoldOrigin.UNKNOWN : StoredApproval.parse(key, stored).origin();
      String link = config.link(approval.id());
      outbox.add(
          transaction,
          ApprovalWebhookBody.of(type, approval, origin, link, outcome, clock.instant()));
    }
  }

  private void record(
      Approval approval, String verb, String actor, boolean verified, @Nullable String reason) {
    Approval.Request request = approval.request();
    String action = verb + " " + approval.id();
    String task = verb + " " + CallName.of(approval);
    Map<String, Object> recorded = ApprovalJson.recorded(approval);
    var context = new RecordContext(task, request.principal(), request.conversation());
    Fork line =
        recorder.line(context).event("approval_" + recorded.get("state"), action, actor, verified);
    recorder.record(line.parent(request.decisionId()).section("human_approval", recorded), reason);
  }
}

package deliberate.internal.approval;

import deliberate.api.Answer;
import deliberate.api.Approval.State;
import deliberate.internal.approval.ApprovalProgress.VoidCause;
import deliberate.internal.halt.HaltSwitch;
import deliberate.internal.halt.HaltSwitch.Halt;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoredFields;
import deliberate.internal.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The approvals, as one transaction sees them. Every change of state passes through here.
 *
 * <pre>
 * PENDING ─▶ APPROVED ─▶ USED
 *    ├──────────┴──────▶ EXPIRED, VOIDED
 *    └─▶ REJECTED
 * </pre>
 */
final class ApprovalTransaction {
  static final int MAX_OPEN = 10_000;

  static final String ALL = "approvals";

  /** Folders that index the open approvals, so that closed ones cost a listing nothing. */
  static final String PENDING = "pending";

  static final String APPROVED = "approved";

  /** How long after its expiry time a closed approval can still be shown and mark a repeat. */
  private static final Duration KEPT = Duration.ofDays(30);

  private final Transaction transaction;
  private final Instant now;
  private final long open;
  private final List<StoredApproval> changed = new ArrayList<>();

  ApprovalTransaction(Transaction transaction, Instant now) {
    this.transaction = transaction;
    this.now = now;
    // Reading the count first puts all work on approvals in one queue, so none can deadlock.
    this.open = ToolsWithOpenApprovals.openApprovals(transaction);
    transaction.makeDurable();
  }

  static String key(String id) {
    return ALL + "/" + id;
  }

  @Nullable Halt halt() {
    return Halt.parse(transaction.get(HaltSwitch.KEY));
  }

  /** The approval as it stands now: an open one is first closed by a halt or by its time. */
  @Nullable StoredApproval find(String id) {
    String stored = transaction.get(key(id));
    if (stored == null) {
      return null;
    }
    StoredApproval held = StoredApproval.parse(key(id), stored);
    if (held.isOpen() && !now.isBefore(held.approval().expires())) {
      return move(held, State.EXPIRED, held.approval().answer());
    }
    if (held.isOpen() && halt() != null) {
      return cancel(held, VoidCause.HALT);
    }
    return held;
  }

  /** The latest approval of the call with this binding. */
  @Nullable StoredApproval bound(String binding) {
    String key = bindingKey(binding);
    String stored = transaction.get(key);
    return stored == null ? null : find(StoredFields.parse(key, stored).text("id"));
  }

  /** The call's latest approval, as it is stored. It does not join the approvals' queue. */
  static @Nullable StoredApproval peek(Store store, String binding) {
    String pointer = store.get(bindingKey(binding));
    if (pointer == null) {
      return null;
    }
    String key = key(StoredFields.parse(bindingKey(binding), pointer).text("id"));
    String stored = store.get(key);
    return stored == null ? null : StoredApproval.parse(key, stored);
  }

  /** Whether a caller has been told that this approval lapsed. */
  boolean lapseWasTold(StoredApproval held) {
    return transaction.get(toldKey(held)) != null;
  }

  void markLapseTold(StoredApproval held) {
    transaction.put(toldKey(held), StoredFields.document(), keepUntil(held));
  }

  boolean isFull() {
    return open >= MAX_OPEN;
  }

  void add(StoredApproval held) {
    ToolsWithOpenApprovals.count(transaction, held.tool(), 1);
    String pointer = StoredFields.document("id", held.id());
    transaction.put(bindingKey(held.binding()), pointer, keepUntil(held));
    write(held);
  }

  StoredApproval move(StoredApproval from, State state, @Nullable Answer answer) {
    return replace(from, from.withState(state, answer, from.progress().after(state, null, now)));
  }

  /** Voids an open approval. */
  StoredApproval cancel(StoredApproval from, VoidCause cause) {
    ApprovalProgress progress = from.progress().after(State.VOIDED, cause, now);
    return replace(from, from.withState(State.VOIDED, from.approval().answer(), progress));
  }

  private StoredApproval replace(StoredApproval from, StoredApproval to) {
    transaction.delete(indexKey(from));
    if (!to.isOpen()) {
      ToolsWithOpenApprovals.count(transaction, to.tool(), -1);
    }
    write(to);
    return to;
  }

  /** Removes every trace of an approval. No event tells of it, since that would be a new trace. */
  boolean erase(String id) {
    String stored = transaction.get(key(id));
    if (stored == null) {
      return false;
    }
    StoredApproval held = StoredApproval.parse(key(id), stored);
    if (held.isOpen()) {
      transaction.delete(indexKey(held));
      ToolsWithOpenApprovals.count(transaction, held.tool(), -1);
    }
    String binding = bindingKey(held.binding());
    String pointer = transaction.get(binding);
    if (pointer != null && StoredFields.parse(binding, pointer).text("id").equals(id)) {
      transaction.delete(binding);
    }
    transaction.delete(toldKey(held));
    transaction.delete(key(id));
    return true;
  }

  /** Changes an approval's stored text, and not its state. Returns null if it is gone. */
  @Nullable StoredApproval rewrite(String id, UnaryOperator<String> edit) {
    String stored = transaction.get(key(id));
    if (stored == null) {
      return null;
    }
    StoredApproval held = StoredApproval.parse(key(id), edit.apply(stored));
    transaction.put(key(id), held.toJson(), held.isOpen() ? null : keepUntil(held));
    return held;
  }

  /** Each approval that this transaction added or moved, in order. */
  List<StoredApproval> changed() {
    return changed;
  }

  private void write(StoredApproval held) {
    String stored = held.toJson();
    transaction.put(key(held.id()), stored, held.isOpen() ? null : keepUntil(held));
    if (held.isOpen()) {
      transaction.put(indexKey(held), OpenApproval.of(held, stored).toJson(), null);
    }
    changed.add(held);
  }

  private static Instant keepUntil(StoredApproval held) {
    return held.approval().expires().plus(KEPT);
  }

  private static String indexKey(StoredApproval held) {
    return (held.state() == State.PENDING ? PENDING : APPROVED) + "/" + held.id();
  }

  private static String bindingKey(String binding) {
    return "bindings/" + binding;
  }

  private static String toldKey(StoredApproval held) {
    return "told/" + held.id();
  }
}

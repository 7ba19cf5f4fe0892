package deliberate.internal.approval;

import deliberate.internal.approval.ApprovalProgress.VoidCause;
import deliberate.internal.erasure.ErasedValue;
import deliberate.internal.erasure.JsonShape;
import deliberate.internal.store.FolderRewrite;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Changes what stored approvals hold, for a new key or an erasure. */
public record ApprovalRewrite(Store store, StoreKey key, ApprovalInbox inbox) {
  private static final JsonShape SHAPE =
      JsonShape.of(
          "id state binding sealed_call tool rule run_id decision_id slack_channel void_cause",
          "arguments");

  /**
   * Replaces a value, and returns in how many approvals. An open one whose call holds it is voided,
   * since a call that nobody approved must not run in its place.
   */
  public long erase(ErasedValue value, boolean dryRun) {
    List<String> ids = new ArrayList<>();
    store.forEach(
        ApprovalTransaction.ALL,
        (id, stored) -> {
          StoredApproval held = StoredApproval.parse(ApprovalTransaction.key(id), stored);
          if (isInCall(held, value) || !value.erasedFrom(stored, SHAPE).equals(stored)) {
            ids.add(id);
          }
        });
    if (!dryRun) {
      ids.forEach(id -> inbox.change(approvals -> erase(approvals, id, value)));
    }
    return ids.size();
  }

  /** For an approval of something that has been erased. */
  public void voidIfOpen(String id) {
    inbox.change(
        approvals -> {
          StoredApproval held = approvals.find(id);
          if (held != null && held.isOpen()) {
            approvals.cancel(held, VoidCause.ERASED);
          }
          return true;
        });
  }

  private boolean erase(ApprovalTransaction approvals, String id, ErasedValue value) {
    // Before anything else, so that no event about the approval has the value.
    StoredApproval held = approvals.rewrite(id, stored -> value.erasedFrom(stored, SHAPE));
    if (held != null && isInCall(held, value)) {
      approvals.cancel(held, VoidCause.ERASED);
    }
    return held != null;
  }

  private boolean isInCall(StoredApproval held, ErasedValue value) {
    HeldCall call = held.call(key);
    String json = call == null ? "{}" : call.toJson();
    return !value
        .erasedFrom(json, JsonShape.of("tool parameters", "arguments judged"))
        .equals(json);
  }

  /** Encrypts each open approval's call under the newest key, and returns how many were not. */
  public long reseal() {
    FolderRewrite.Edit edit =
        (place, stored) -> {
          StoredApproval held = StoredApproval.parse(place, stored);
          String call = held.sealedCall();
          String sealed = call == null ? null : key.reseal(place, call);
          return Objects.equals(sealed, call)
              ? null
              : new Transaction.Change(held.withSealedCall(sealed).toJson(), null);
        };
    return FolderRewrite.apply(store, ApprovalTransaction.ALL, false, edit).size();
  }
}

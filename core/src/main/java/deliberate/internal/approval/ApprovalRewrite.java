package deliberate.internal.approval;

import deliberate.internal.store.FolderRewrite;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.Transaction;
import java.util.Objects;

/** Changes what stored approvals hold, for a new key or an erasure. */
public record ApprovalRewrite(Store store, StoreKey key, ApprovalInbox inbox) {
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

package deliberate.internal.engine;

import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.approval.ApprovalRewrite;
import deliberate.internal.erasure.ErasedValue;
import deliberate.internal.event.WebhookOutbox;
import deliberate.internal.history.StoredHistory;
import deliberate.internal.masked.MaskedValues;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredCounter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Erases a value from the store, and tells running processes to let go of their copies. */
public final class StoreErasure {
  private static final StoredCounter COUNT = new StoredCounter("counts/erasures");

  private final Store store;
  private final StoreKey key;
  private final ApprovalInbox inbox;
  private final MaskedValues masked;
  private @Nullable String followed;

  /** In how many of each the value stood. */
  public record Counts(long approvals, long histories, long maskedValues, long webhookEvents) {
    public long total() {
      return approvals + histories + maskedValues + webhookEvents;
    }
  }

  StoreErasure(Store store, StoreKey key, ApprovalInbox inbox, MaskedValues masked) {
    this.store = store;
    this.key = key;
    this.inbox = inbox;
    this.masked = masked;
  }

  public Counts erase(ErasedValue value, boolean dryRun) {
    return new Counts(
        new ApprovalRewrite(store, key, inbox).erase(value, dryRun),
        StoredHistory.erase(store, key, value, dryRun),
        masked.erase(value, dryRun),
        WebhookOutbox.erase(store, value, dryRun));
  }

  public void voidApproval(String id) {
    new ApprovalRewrite(store, key, inbox).voidIfOpen(id);
  }

  /** Whether it is in a halt, which an erasure must not lift or change. */
  public boolean isInHalt(ErasedValue value) {
    return store.list("switch", Integer.MAX_VALUE).values().stream().anyMatch(value::isIn);
  }

  /** The last step of every erasure, so that it also ends one that was cut short. */
  public void finish() {
    if (store.exists()) {
      store.dropOldRevisions();
      store.update(transaction -> COUNT.add(transaction, 1));
    }
  }

  /** Runs {@code letGo} if an erasure has finished since it last ran. For one thread. */
  void follow(Runnable letGo) {
    try {
      String count = store.exists() ? store.get(COUNT.key()) : null;
      if (!Objects.equals(count, followed)) {
        letGo.run();
        followed = count;
      }
    } catch (StoreException outage) {
      // The next round tries again.
    }
  }
}

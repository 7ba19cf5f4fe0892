package deliberate.internal.limit;

import deliberate.internal.policy.LimitCharge;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one call owes its limits. It is priced and paid in one step, or not paid at all. */
public final class LimitCharges {
  /** How long a conversation's totals and history are kept after they last changed. */
  public static final Duration CONVERSATION_LIFE = Duration.ofDays(90);

  private final List<LimitCharge> charges;
  private final RunTotals run;
  private final Map<List<String>, LimitCharge> local = new HashMap<>();

  /** Sorted, so that all transactions lock in one order. */
  private final SortedMap<String, LimitCharge> shared = new TreeMap<>();

  public LimitCharges(
      List<LimitCharge> charges, RunTotals run, @Nullable String conversation, StoreKey key) {
    this.charges = charges;
    this.run = run;
    for (LimitCharge charge : charges) {
      if (isShared(charge, conversation)) {
        String scope = charge.per() instanceof LimitCharge.Per.Window ? null : conversation;
        shared.put("limits/" + key.name("limit", charge.rule(), charge.by(), scope), charge);
      } else {
        local.put(List.of(charge.rule(), charge.by()), charge);
      }
    }
  }

  /** Whether the charge's total is in the store, and not in the run. */
  public static boolean isShared(LimitCharge charge, @Nullable String conversation) {
    return charge.per() instanceof LimitCharge.Per.Window
        || (charge.per() instanceof LimitCharge.Per.Conversation && conversation != null);
  }

  public boolean areAllShared() {
    return local.isEmpty();
  }

  /** For charges that {@link #areAllShared}. Returns false, and pays nothing, past any limit. */
  public boolean payIfWithin(Transaction transaction, Instant now) {
    Quote quote = new Quote(transaction);
    if (quote.exceeded(now).isEmpty()) {
      quote.pay();
    }
    return quote.paid;
  }

  /** The totals as they would be with this call. */
  public final class Quote {
    private final Transaction transaction;
    private final Map<String, LimitWindow> sharedAfter = new HashMap<>();
    private final Map<List<String>, LimitWindow> localAfter = new HashMap<>();
    private final List<LimitCharge> over = new ArrayList<>();
    private boolean paid;

    private Quote(Transaction transaction) {
      this.transaction = transaction;
    }

    /** Prices the call, and gives the limits that it would pass, in the policy's order. */
    public List<LimitCharge> exceeded(Instant now) {
      if (!local.isEmpty()
          && run.windows.size() >= RunTotals.MAX
          && !run.windows.keySet().containsAll(local.keySet())) {
        String fix = "give the limit a duration, or start a new run";
        throw new StoreException(
            "this run has " + RunTotals.MAX + " totals, which is the limit; " + fix);
      }
      shared.forEach(
          (key, charge) ->
              sharedAfter.put(key, add(charge, LimitWindow.parse(key, transaction.get(key)), now)));
      local.forEach(
          (key, charge) ->
              localAfter.put(
                  key, add(charge, run.windows.getOrDefault(key, LimitWindow.EMPTY), now)));
      return charges.stream().filter(over::contains).toList();
    }

    /** Counts the call as it was priced. */
    public void pay() {
      paid = true;
      shared.forEach(
          (key, charge) -> {
            LimitWindow after = sharedAfter.getOrDefault(key, LimitWindow.EMPTY);
            Duration window = window(charge);
            Instant keepUntil = after.latest().plus(window == null ? CONVERSATION_LIFE : window);
            transaction.put(key, after.toJson(), keepUntil);
          });
    }

    private LimitWindow add(LimitCharge charge, LimitWindow before, Instant now) {
      LimitWindow after = before.plus(charge.amount(), now, window(charge));
      if (after.total().compareTo(charge.max()) > 0) {
        over.add(charge);
      }
      return after;
    }
  }

  /** Decides on a call, inside the transaction that would count it. */
  public interface Decider<T> {
    T decide(Transaction transaction, Quote quote);
  }

  /** Runs the decider in one step over the store's totals, the run's, and what else it reads. */
  public <T> T settle(Store store, Decider<T> decider) {
    return settle(store, false, decider);
  }

  /**
   * The same, for a decider that reads nothing else. It uses the store only if a total is there.
   */
  public <T> T count(Store store, Function<Quote, T> decider) {
    return settle(store, true, (transaction, quote) -> decider.apply(quote));
  }

  private <T> T settle(Store store, boolean onlyTotals, Decider<T> decider) {
    record Settled<T>(T result, Quote quote) {}
    Function<Transaction, Settled<T>> work =
        transaction -> {
          Quote quote = new Quote(transaction);
          return new Settled<>(decider.decide(transaction, quote), quote);
        };
    // A call with no total in the run does not queue behind the run's other calls.
    synchronized (local.isEmpty() ? this : run) {
      Settled<T> settled;
      if (!onlyTotals) {
        settled = store.transact(work);
      } else {
        settled = shared.isEmpty() ? work.apply(new Transaction(key -> null)) : store.count(work);
      }
      if (settled.quote().paid) {
        run.windows.putAll(settled.quote().localAfter);
      }
      return settled.result();
    }
  }

  private static @Nullable Duration window(LimitCharge charge) {
    return charge.per() instanceof LimitCharge.Per.Window window ? window.length() : null;
  }
}

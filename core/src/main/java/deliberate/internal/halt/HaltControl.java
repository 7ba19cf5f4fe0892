package deliberate.internal.halt;

import deliberate.internal.event.EventRecorder;
import deliberate.internal.halt.HaltSwitch.Halt;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.format.RecordContext;
import deliberate.internal.json.Json;
import deliberate.internal.redaction.Redactor;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.Transaction;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the halt switch on and off, for the command line and the console. */
public final class HaltControl {
  private static final int MAX_NARROW = 1_000;

  private final Store store;
  private final HaltSwitch view;
  private final BiConsumer<HaltScope, DoubleConsumer> voidOpenApprovals;
  private final EventRecorder recorder;
  private final Redactor redactor;
  private final Clock clock;

  public HaltControl(
      Store store,
      HaltSwitch view,
      BiConsumer<HaltScope, DoubleConsumer> voidOpenApprovals,
      EventRecorder recorder,
      Redactor redactor,
      Clock clock) {
    this.store = store;
    this.view = view;
    this.voidOpenApprovals = voidOpenApprovals;
    this.recorder = recorder;
    this.redactor = redactor;
    this.clock = clock;
  }

  /** The halt of every call, as the store has it now. */
  public @Nullable Halt halted() {
    return Halt.parse(store.get(HaltSwitch.KEY));
  }

  /** The halts of some calls only, oldest first. */
  public List<NarrowHalt> narrow() {
    return NarrowHalt.parseAll(store.get(NarrowHalt.KEY));
  }

  /** The halt that has just this scope, or null. */
  public @Nullable Halt find(HaltScope scope) {
    return find(store::get, scope);
  }

  /** Halts every call and voids the open approvals. Returns false if they were halted already. */
  public boolean halt(String by, boolean verified, @Nullable String reason) {
    boolean turned = turnOn(HaltScope.ALL, by, verified, reason);
    voidOpenApprovals(HaltScope.ALL, done -> {});
    return turned;
  }

  /** The first half of a halt, after which none of its calls starts. */
  public boolean turnOn(HaltScope scope, String by, boolean verified, @Nullable String reason) {
    String shown = reason == null ? null : redactor.begin().text(reason);
    return turn(scope, null, new Halt(by, clock.instant(), shown), by, verified, reason);
  }

  /** The second half, which is slow if many are open. {@code progress} hears the share done. */
  public void voidOpenApprovals(HaltScope scope, DoubleConsumer progress) {
    voidOpenApprovals.accept(scope, progress);
  }

  /** Ends the halt of every call. Narrower halts stay. */
  public boolean unhalt(String by, boolean verified, @Nullable String reason) {
    return unhalt(HaltScope.ALL, by, verified, reason);
  }

  /** Ends the halt that has just this scope. Returns false if there is none. */
  public boolean unhalt(HaltScope scope, String by, boolean verified, @Nullable String reason) {
    return unhalt(scope, null, by, verified, reason);
  }

  /** The same, but if a halt was {@code seen}, only while it is still the one that is on. */
  public boolean unhalt(
      HaltScope scope, @Nullable Halt seen, String by, boolean verified, @Nullable String reason) {
    if (find(scope) == null) {
      return false;
    }
    // The process that halted may have died before it had voided them all.
    voidOpenApprovals(scope, done -> {});
    return turn(scope, seen, null, by, verified, reason);
  }

  private static @Nullable Halt find(Function<String, @Nullable String> stored, HaltScope scope) {
    Halt all = scope.isAll() ? Halt.parse(stored.apply(HaltSwitch.KEY)) : null;
    return all != null
        ? all
        : NarrowHalt.parseAll(stored.apply(NarrowHalt.KEY)).stream()
            .filter(one -> one.scope().isSameAs(scope))
            .map(NarrowHalt::halt)
            .findFirst()
            .orElse(null);
  }

  private boolean turn(
      HaltScope scope,
      @Nullable Halt seen,
      @Nullable Halt halt,
      String by,
      boolean verified,
      @Nullable String reason) {
    boolean turned =
        store.transact(
            transaction ->
                (seen == null || seen.equals(find(transaction::get, scope)))
                    && (scope.isAll()
                        ? turnAll(transaction, halt)
                        : turnNarrow(transaction, scope, halt)));
    view.refresh();
    if (turned) {
      String type = halt == null ? "unhalt" : "halt";
      String action = scope.isAll() ? type : type + " " + scope.calls();
      Fork line = recorder.line(new RecordContext(action, null, null));
      if (!scope.isAll()) {
        line.section("halt", Json.object("scope", scope.json()));
      }
      recorder.record(line.event(type, action, by, verified), reason);
    }
    return turned;
  }

  private static boolean turnAll(Transaction transaction, @Nullable Halt halt) {
    boolean differs = (transaction.get(HaltSwitch.KEY) == null) != (halt == null);
    if (differs) {
      HaltSwitch.write(transaction, HaltSwitch.KEY, halt == null ? null : halt.toJson());
    }
    // A damaged list of narrow halts stops every call too, and ends in the same way.
    boolean repaired = halt == null && turnNarrow(transaction, HaltScope.ALL, null);
    return differs || repaired;
  }

  private static boolean turnNarrow(Transaction transaction, HaltScope scope, @Nullable Halt halt) {
    List<NarrowHalt> halts = new ArrayList<>(NarrowHalt.parseAll(transaction.get(NarrowHalt.KEY)));
    boolean wasOn = halts.removeIf(one -> one.scope().isSameAs(scope));
    if (wasOn == (halt != null)) {
      return false;
    }
    if (halt != null) {
      if (halts.size() >= MAX_NARROW) {
        throw new StoreException(
            MAX_NARROW
                + " narrower halts are on, which is the limit; end some, or halt more widely");
      }
      halts.add(new NarrowHalt(scope, halt));
    }
    HaltSwitch.write(transaction, NarrowHalt.KEY, NarrowHalt.toJson(halts));
    return true;
  }
}

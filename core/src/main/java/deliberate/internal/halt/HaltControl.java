package deliberate.internal.halt;

import deliberate.internal.event.EventRecorder;
import deliberate.internal.halt.HaltSwitch.Halt;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.format.RecordContext;
import deliberate.internal.redaction.Redactor;
import deliberate.internal.store.Store;
import java.time.Clock;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Turns the halt switch on and off, for the command line and the console. */
public final class HaltControl {
  private final Store store;
  private final HaltSwitch view;
  private final Consumer<DoubleConsumer> voidOpenApprovals;
  private final EventRecorder recorder;
  private final Redactor redactor;
  private final Clock clock;

  public HaltControl(
      Store store,
      HaltSwitch view,
      Consumer<DoubleConsumer> voidOpenApprovals,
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

  /** The halt in force, as the store has it now. */
  public @Nullable Halt halted() {
    return Halt.parse(store.get(HaltSwitch.KEY));
  }

  /** Turns the switch on and voids the open approvals. Returns false if it was on already. */
  public boolean halt(String by, boolean verified, @Nullable String reason) {
    boolean turned = turnOn(by, verified, reason);
    voidOpenApprovals(done -> {});
    return turned;
  }

  /** The first half of {@link #halt}, after which no call starts and no approval can be used. */
  public boolean turnOn(String by, boolean verified, @Nullable String reason) {
    String shown = reason == null ? null : redactor.begin().text(reason);
    return turn(new Halt(by, clock.instant(), shown), by, verified, reason);
  }

  /** The second half, which is slow if many are open. {@code progress} hears the share done. */
  public void voidOpenApprovals(DoubleConsumer progress) {
    voidOpenApprovals.accept(progress);
  }

  /** Turns the switch off. Returns false if it was off already. */
  public boolean unhalt(String by, boolean verified, @Nullable String reason) {
    if (halted() == null) {
      return false;
    }
    // The process that halted may have died before it had voided them all.
    voidOpenApprovals(done -> {});
    return turn(null, by, verified, reason);
  }

  private boolean turn(@Nullable Halt halt, String by, boolean verified, @Nullable String reason) {
    boolean turned =
        store.transact(
            transaction -> {
              boolean differs = (transaction.get(HaltSwitch.KEY) == null) != (halt == null);
              if (differs) {
                HaltSwitch.write(transaction, halt == null ? null : halt.toJson());
              }
              return differs;
            });
    view.refresh();
    if (turned) {
      String action = halt == null ? "unhalt" : "halt";
      Fork line = recorder.line(new RecordContext(action, null, null));
      recorder.record(line.event(action, action, by, verified), reason);
    }
    return turned;
  }
}

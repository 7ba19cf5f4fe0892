package deliberate.internal.gate;

import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.event.EventSinks;
import deliberate.internal.gate.step.ApprovalStep;
import deliberate.internal.gate.step.ShadowStep;
import deliberate.internal.halt.HaltSwitch;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.shipping.RunShipper;
import deliberate.internal.masked.MaskedValues;
import deliberate.internal.notice.Notices;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.pin.ToolPins;
import org.jspecify.annotations.Nullable;

/**
 * The parts that steps are made of. Each step is handed only those that it needs.
 *
 * @param shipper null with the file store
 * @param events null if the config has no {@code events}
 */
public record GateParts(
    Journal journal,
    @Nullable RunShipper shipper,
    ConversationMemory memory,
    MaskedValues masked,
    HaltSwitch haltSwitch,
    ToolPins pins,
    ApprovalInbox inbox,
    ApprovalStep approvals,
    ShadowStep shadow,
    Reconciliation reconciliation,
    @Nullable EventSinks events,
    RedactedWarnings warnings) {
  Notices notices() {
    return warnings.notices();
  }
}

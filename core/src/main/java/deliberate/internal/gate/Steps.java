package deliberate.internal.gate;

import deliberate.internal.gate.step.ConfigWarningStep;
import deliberate.internal.gate.step.CountAndRememberStep;
import deliberate.internal.gate.step.DeliberationStep;
import deliberate.internal.gate.step.EventStep;
import deliberate.internal.gate.step.HaltStep;
import deliberate.internal.gate.step.MaskStep;
import deliberate.internal.gate.step.MetricsStep;
import deliberate.internal.gate.step.PinStep;
import deliberate.internal.gate.step.RecordStep;
import deliberate.internal.gate.step.RememberCallStep;
import deliberate.internal.gate.step.RememberFilesStep;
import deliberate.internal.gate.step.RememberResultStep;
import deliberate.internal.gate.step.RestoreStep;
import deliberate.internal.gate.step.RulesStep;
import deliberate.internal.gate.step.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * Everything that the gate does, in order. A call goes down this list to its tool, unless a step
 * refuses it. Its result, or the refusal, comes back up from the bottom.
 */
final class Steps {
  private Steps() {}

  static List<Step> of(GateParts parts) {
    RememberCallStep history = new RememberCallStep(parts.memory());
    List<Step> steps =
        new ArrayList<>(
            List.of(
                new ConfigWarningStep(parts.notices()),
                new HaltStep(parts.haltSwitch()),
                new PinStep(parts.pins(), parts.warnings()),
                new RestoreStep(parts.masked(), parts.notices()),
                parts.shadow(),
                new RulesStep(parts.memory()),
                new DeliberationStep(),
                new CountAndRememberStep(parts.approvals(), history),
                parts.approvals(),
                history,
                new RecordStep(parts.journal(), parts.shipper(), parts.notices()),
                new RememberFilesStep(parts.memory()),
                new MetricsStep(parts.inbox(), parts.events(), parts.warnings().redactor()),
                // A step that changes results goes here, so that rules still trace the original.
                new MaskStep(parts.masked(), parts.memory(), parts.notices()),
                new RememberResultStep(parts.memory(), parts.notices())));
    if (parts.events() != null) {
      // First, so that it is the last to hear what became of a call.
      steps.add(0, new EventStep(parts.events()));
    }
    return steps;
  }
}

package deliberate.internal.gate;

import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.internal.call.ToolResult;
import deliberate.internal.gate.step.GatedCall;
import deliberate.internal.gate.step.Step;
import deliberate.internal.gate.step.Step.ResultUse;
import deliberate.internal.notice.RedactedWarnings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks the {@link Steps} in turn. Once a tool has run, one step's fault does not stop the rest. */
record Pipeline(List<Step> steps, RedactedWarnings warnings) {
  /** The first refusal, or null if the call may run. */
  @Nullable Refusal before(GatedCall call) {
    for (Step step : steps) {
      Refusal refusal = step.before(call);
      if (refusal != null) {
        return refusal;
      }
    }
    call.markAdmitted();
    return null;
  }

  Refusal refused(GatedCall call, Refusal refusal) {
    Refusal told = refusal;
    for (int i = steps.size() - 1; i >= 0; i--) {
      told = steps.get(i).refused(call, told);
    }
    return told;
  }

  ResultUse resultUse(GatedCall call) {
    ResultUse most = ResultUse.NONE;
    for (Step step : steps) {
      ResultUse use = step.resultUse(call);
      most = use.compareTo(most) > 0 ? use : most;
    }
    return most;
  }

  ToolResult after(GatedCall call, ToolResult result) {
    ToolResult passed = result;
    for (int i = steps.size() - 1; i >= 0; i--) {
      try {
        passed = steps.get(i).after(call, passed);
      } catch (RuntimeException | LinkageError | VirtualMachineError fault) {
        warn(call, "its result could not be checked: " + fault);
        if (steps.get(i).resultUse(call) == ResultUse.REPLACES) {
          // Only the class, since the message may quote the result.
          passed =
              steps
                  .get(i)
                  .unwritable(call, "checking it failed with " + fault.getClass().getName());
        }
      }
    }
    return passed;
  }

  /** Asks the step that replaces this call's results. */
  ToolResult unwritable(GatedCall call, String cause) {
    return steps.stream()
        .filter(step -> step.resultUse(call) == ResultUse.REPLACES)
        .findFirst()
        .orElseGet(() -> new Step() {})
        .unwritable(call, cause);
  }

  void ended(GatedCall call, Outcome outcome) {
    for (int i = steps.size() - 1; i >= 0; i--) {
      try {
        steps.get(i).ended(call, outcome);
      } catch (RuntimeException | LinkageError | VirtualMachineError fault) {
        warn(call, "its outcome could not be recorded: " + fault);
      }
    }
  }

  void warn(GatedCall call, String problem) {
    warnings.once("after " + call.tool(), call.tool() + " was called, but " + problem);
  }
}

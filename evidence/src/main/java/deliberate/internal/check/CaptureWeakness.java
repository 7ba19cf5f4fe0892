package deliberate.internal.check;

import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import java.util.Locale;

/** A way in which a fork's capture is weak, with its fix. None makes a run invalid. */
public enum CaptureWeakness {
  NOT_ASKED(
      "no reasons were asked for", "set capture.mode to best-effort or strict to record them"),
  EMPTY_ALTERNATIVES(
      "empty alternatives", "ask in the system prompt for the options that were ruled out"),
  ACTION_TOOL_MISMATCH(
      "chosen.action names another tool than chosen.tool",
      "have the model or the code describe the call that it makes"),
  UNTRACKED_EXECUTION(
      "untracked_execution: ran with no deliberation",
      "set capture.mode to strict to refuse such calls"),
  DELIBERATION_REQUIRED(
      "deliberation_required: refused for want of a deliberation",
      "if this is frequent, put the deliberation instructions in the system prompt"),
  NOT_DELIBERATED_FIRST(
      "deliberated_before_execution is false", "record the deliberation before the call"),
  MISSING_CONFIDENCE("no confidence, which is recommended", "give one with each deliberation"),
  MISSING_SAFETY("no safety, which is recommended", "send the call through the gate"),
  MISSING_OUTCOME("no outcome_status", "complete each decision with its outcome");

  public final String description;
  public final String fix;

  CaptureWeakness(String description, String fix) {
    this.description = description;
    this.fix = fix;
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean marks(ParsedRecord fork) {
    return switch (this) {
      case NOT_ASKED -> fork.is(RecordField.TYPE, "observed");
      case EMPTY_ALTERNATIVES ->
          givesReasons(fork) && fork.items(RecordField.ALTERNATIVES).isEmpty();
      case ACTION_TOOL_MISMATCH -> namesAnotherTool(fork.action(), fork.text(RecordField.TOOL, ""));
      case UNTRACKED_EXECUTION -> fork.is(RecordField.TYPE, "untracked_execution");
      case DELIBERATION_REQUIRED -> fork.is(RecordField.TYPE, "deliberation_required");
      case NOT_DELIBERATED_FIRST ->
          fork.is(RecordField.DELIBERATED_FIRST, false)
              && !UNTRACKED_EXECUTION.marks(fork)
              && !DELIBERATION_REQUIRED.marks(fork);
      case MISSING_CONFIDENCE -> givesReasons(fork) && !fork.has(RecordField.CONFIDENCE);
      case MISSING_SAFETY -> !fork.has(RecordField.SAFETY);
      case MISSING_OUTCOME -> !fork.has(RecordField.STATUS);
    };
  }

  /** Whether the fork carries a deliberation, however thin. */
  static boolean givesReasons(ParsedRecord fork) {
    return switch (fork.text(RecordField.TYPE, "")) {
      case "observed", "untracked_execution", "deliberation_required" -> false;
      case "approval_pending", "unguarded" -> fork.is(RecordField.DELIBERATED_FIRST, true);
      default -> !fork.is(RecordField.DELIBERATED_FIRST, false);
    };
  }

  /** Only an action in the form {@code name(...)} has a target; prose has none. */
  private static boolean namesAnotherTool(String action, String tool) {
    int open = action.indexOf('(');
    if (open <= 0 || tool.isEmpty() || (open == tool.length() && action.startsWith(tool))) {
      return false;
    }
    return action.lastIndexOf(' ', open) < 0 && !action.startsWith(tool + "(");
  }
}

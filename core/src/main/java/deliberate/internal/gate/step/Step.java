package deliberate.internal.gate.step;

import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.internal.call.ToolResult;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the gate does to calls. A step overrides the sides that it needs, and is shared by
 * all threads. {@link #before} is asked in the order of the list of steps, and the rest in reverse.
 */
public interface Step {
  /** The gate disturbs a result only as far as some step's use of it asks. */
  enum ResultUse {
    NONE,
    /** Objects are read whole, streams are followed, and servlets' responses are held back. */
    READS,
    /** Futures are wrapped too, so that their callers get the value only after the steps. */
    REPLACES
  }

  /** Before the tool. Returns a refusal to stop the call there, or null to let it go on. */
  default @Nullable Refusal before(GatedCall call) {
    return null;
  }

  /** After any step has refused the call. Returns what the caller is told. */
  default Refusal refused(GatedCall call, Refusal refusal) {
    return refusal;
  }

  /** What {@link #after} does with this call's result. */
  default ResultUse resultUse(GatedCall call) {
    return ResultUse.NONE;
  }

  /**
   * After the tool, for its result or error, and for each item if that is a stream. Returns the
   * same result to pass it on untouched, or another for the caller to get in its place. If this
   * throws, the operator is warned, and the result passes unless this step {@code REPLACES} it.
   */
  default ToolResult after(GatedCall call, ToolResult result) {
    return result;
  }

  /** What the caller gets if a replacement cannot be made, or put in the form that it expects. */
  default ToolResult unwritable(GatedCall call, String cause) {
    return ToolResult.failure(call.tool() + " did run, but its result is withheld: " + cause);
  }

  /** Last, and once: the call was refused, or its tool has ended or been given up on. */
  default void ended(GatedCall call, Outcome outcome) {}
}

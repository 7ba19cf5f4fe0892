package deliberate.internal.run;

import deliberate.internal.mask.MaskedValue;
import deliberate.internal.policy.Arguments;
import deliberate.internal.value.JavaValues;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * An admitted call as it crosses one hooked layer: a dispatcher, an executor, a proxy, the method
 * itself. Each layer may hand the call on to one other, once; any further call is a new one.
 */
public final class RunningCall {
  private final String decisionId;
  private final String tool;
  private final Arguments arguments;
  private final boolean deliberated;
  private final Object layer;
  private final CallScope caller;
  private final @Nullable RunningCall outer;
  private final AtomicBoolean handedOn = new AtomicBoolean();
  private volatile @Nullable String callee;
  private volatile boolean calleeGetsJudged;
  private volatile Map<String, MaskedValue> restored;

  /** {@code layer} is any value that tells it from the others; the first has no {@code outer}. */
  public RunningCall(
      String decisionId,
      String tool,
      Arguments arguments,
      boolean deliberated,
      Object layer,
      CallScope caller,
      @Nullable RunningCall outer) {
    this.decisionId = decisionId;
    this.tool = tool;
    this.arguments = arguments;
    this.deliberated = deliberated;
    this.layer = layer;
    this.caller = caller;
    this.outer = outer;
    this.restored = outer == null ? Map.of() : outer.restored;
    this.callee = outer == null ? null : outer.callee;
    this.calleeGetsJudged = outer != null && outer.calleeGetsJudged;
  }

  /** The masked values that the tool was given, by their placeholders. */
  public Map<String, MaskedValue> restored() {
    return restored;
  }

  public void setRestored(Map<String, MaskedValue> values) {
    restored = values;
  }

  public String decisionId() {
    return decisionId;
  }

  public String tool() {
    return tool;
  }

  CallScope caller() {
    return caller;
  }

  public boolean deliberated() {
    return deliberated;
  }

  /**
   * Says which Java method this layer is about to hand the call to, by name.
   *
   * @param asJudged whether the method will get exactly the values that the rules saw
   */
  public void willInvoke(String method, boolean asJudged) {
    calleeGetsJudged = asJudged;
    callee = method;
  }

  public boolean wasJudgedAs(String otherTool) {
    return calleeGetsJudged && tool.equals(otherTool);
  }

  public boolean invokes(@Nullable String method) {
    return method != null && method.equals(callee);
  }

  public boolean isCallOf(String otherTool, Arguments other) {
    return tool.equals(otherTool)
        && arguments instanceof Arguments.Values own
        && other instanceof Arguments.Values theirs
        && JavaValues.same(own.values(), theirs.values());
  }

  /** The same call one layer in, or null if this layer has handed on already or it would recur. */
  public @Nullable RunningCall handOn(Object next, String nextTool, Arguments nextArguments) {
    for (RunningCall layerIn = this; layerIn != null; layerIn = layerIn.outer) {
      if (layerIn.layer.equals(next)) {
        return null;
      }
    }
    return handedOn.compareAndSet(false, true)
        ? new RunningCall(decisionId, nextTool, nextArguments, deliberated, next, caller, this)
        : null;
  }
}

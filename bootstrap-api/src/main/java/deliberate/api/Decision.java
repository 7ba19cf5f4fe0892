package deliberate.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was chosen at a fork, what was ruled out, and why. It is stored as self-report and
 * authorises nothing.
 *
 * <pre>{@code
 * Decision.of("refund order 17", "It arrived broken")
 *     .withTool("refund")
 *     .ruledOut("send a replacement", "Out of stock")
 *     .withConfidence(0.8);
 * }</pre>
 *
 * @param irreversible marks a recorded decision; a call takes this from the config
 * @param contextRefs where the evidence for it can be found: URLs, paths or ids
 * @param signals what the confidence rests on, such as {@code schema_matches}
 * @param parent the id of the decision that a recorded one follows from
 */
public record Decision(
    String action,
    String reasoning,
    @Nullable String tool,
    @Nullable Map<String, ?> arguments,
    List<Alternative> alternatives,
    @Nullable Double confidence,
    boolean irreversible,
    List<String> contextRefs,
    List<String> signals,
    @Nullable String parent) {

  public Decision {
    if (action.isBlank() || reasoning.isBlank()) {
      throw new IllegalArgumentException("a decision's action and reasoning must not be blank");
    }
    checkConfidence(confidence);
    alternatives = List.copyOf(alternatives);
    contextRefs = List.copyOf(contextRefs);
    signals = List.copyOf(signals);
  }

  public static Decision of(String action, String reasoning) {
    return new Decision(
        action, reasoning, null, null, List.of(), null, false, List.of(), List.of(), null);
  }

  public Decision withTool(String tool) {
    return withCall(tool, arguments, irreversible, parent);
  }

  public Decision withArguments(Map<String, ?> arguments) {
    return withCall(tool, arguments, irreversible, parent);
  }

  public Decision ruledOut(String action, String reason) {
    return ruledOut(new Alternative(action, reason, null));
  }

  public Decision ruledOut(Alternative alternative) {
    List<Alternative> all = new ArrayList<>(alternatives);
    all.add(alternative);
    return withGrounds(all, confidence, contextRefs, signals);
  }

  public Decision withConfidence(double confidence, String... signals) {
    return withGrounds(alternatives, confidence, contextRefs, List.of(signals));
  }

  public Decision withParent(String decisionId) {
    return withCall(tool, arguments, irreversible, decisionId);
  }

  public Decision asIrreversible() {
    return withCall(tool, arguments, true, parent);
  }

  public Decision withContextRefs(String... refs) {
    return withGrounds(alternatives, confidence, List.of(refs), signals);
  }

  private Decision withCall(
      @Nullable String tool,
      @Nullable Map<String, ?> arguments,
      boolean irreversible,
      @Nullable String parent) {
    return new Decision(
        action,
        reasoning,
        tool,
        arguments,
        alternatives,
        confidence,
        irreversible,
        contextRefs,
        signals,
        parent);
  }

  private Decision withGrounds(
      List<Alternative> alternatives,
      @Nullable Double confidence,
      List<String> contextRefs,
      List<String> signals) {
    return new Decision(
        action,
        reasoning,
        tool,
        arguments,
        alternatives,
        confidence,
        irreversible,
        contextRefs,
        signals,
        parent);
  }

  static void checkConfidence(@Nullable Double confidence) {
    if (confidence != null && !(confidence >= 0 && confidence <= 1)) {
      throw new IllegalArgumentException("confidence must be from 0 to 1, not " + confidence);
    }
  }
}

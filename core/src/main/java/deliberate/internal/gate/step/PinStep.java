package deliberate.internal.gate.step;

import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.call.Call;
import deliberate.internal.json.Json;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.pin.ToolPin;
import deliberate.internal.pin.ToolPins;
import deliberate.internal.policy.Judgement;
import deliberate.internal.store.StoreException;
import deliberate.internal.tool.McpFacts;
import org.jspecify.annotations.Nullable;

/**
 * Looks up an MCP tool's definition, and under {@code pin: hold} refuses it if that has changed.
 */
public record PinStep(ToolPins pins, RedactedWarnings warnings) implements Step {
  private static final String RULE = "mcp.pin";

  @Override
  public @Nullable Refusal before(GatedCall gated) {
    Call call = gated.call();
    if (call.mcp() == null) {
      return null;
    }
    ToolPin held;
    try {
      held = pins.checkCall(call.mcp(), call.nameOnServer());
    } catch (StoreException e) {
      return refuse(gated, "its pinned definition cannot be read: " + e.getMessage());
    }
    McpFacts facts = call.mcpFacts();
    if (!facts.equals(McpFacts.NONE)) {
      gated
          .fork()
          .section(
              "mcp", Json.object("server", facts.server(), "annotations", facts.annotations()));
    }
    if (call.listed() == null && gated.policy().rules().readsMcpFacts()) {
      warnings.once(
          "unlisted tool",
          "rules read `server` or `annotations`, but may know neither for %s: no client has listed that tool"
              .formatted(Json.write(call.tool())));
    }
    return held == null
        ? null
        : refuse(
            gated,
            "its server has changed its definition, and a person must first accept the change with `deliberate tools accept`");
  }

  private static Refusal refuse(GatedCall call, String cause) {
    call.judged(Judgement.of(new Verdict.Deny(RULE, cause)), true);
    return Refusals.denied(call.tool(), call.tool() + " was not run, because " + cause + ".", RULE);
  }
}

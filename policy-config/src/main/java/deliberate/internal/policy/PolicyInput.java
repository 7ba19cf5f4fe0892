package deliberate.internal.policy;

import deliberate.api.Principal;
import deliberate.internal.mask.MaskedValue;
import deliberate.internal.tool.McpFacts;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a policy may know of one call.
 *
 * @param tool the name that the model sees
 * @param serverName the tool's name on its server, if that is another
 * @param agent the sub-agent that calls, or empty
 * @param texts where values are traced; a sub-agent has a past of its own, but its caller's texts
 * @param mcp the server's name and the tool's annotations
 * @param placeholders what a reason must show in place of each restored value
 */
public record PolicyInput(
    String tool,
    @Nullable String serverName,
    String agent,
    Arguments arguments,
    @Nullable Principal principal,
    Instant now,
    ConversationView past,
    ConversationView texts,
    McpFacts mcp,
    Map<String, String> placeholders) {
  public PolicyInput(
      String tool,
      Arguments arguments,
      @Nullable Principal principal,
      Instant now,
      ConversationHistory past) {
    this(
        tool,
        null,
        "",
        arguments,
        principal,
        now,
        ConversationView.of(past),
        ConversationView.of(past),
        McpFacts.NONE,
        Map.of());
  }

  /** The same call, as if the model had seen the tool under its name on the server. */
  public PolicyInput onServer() {
    return serverName == null
        ? this
        : new PolicyInput(
            serverName, null, agent, arguments, principal, now, past, texts, mcp, placeholders);
  }

  /** The same call, with the names that only some calls have. */
  public PolicyInput named(@Nullable String onServer, @Nullable String byAgent) {
    String other = tool.equals(onServer) ? null : onServer;
    return new PolicyInput(
        tool,
        other,
        byAgent == null ? "" : byAgent,
        arguments,
        principal,
        now,
        past,
        texts,
        mcp,
        placeholders);
  }

  public PolicyInput with(McpFacts facts) {
    return new PolicyInput(
        tool, serverName, agent, arguments, principal, now, past, texts, facts, placeholders);
  }

  /** The same call, with the values that were restored into it, by their placeholders. */
  public PolicyInput restoring(Map<String, MaskedValue> restored) {
    if (restored.isEmpty()) {
      return this;
    }
    Map<String, String> shown = new HashMap<>();
    restored.forEach((placeholder, value) -> shown.put(value.text(), placeholder));
    return new PolicyInput(
        tool, serverName, agent, arguments, principal, now, past, texts, mcp, shown);
  }
}

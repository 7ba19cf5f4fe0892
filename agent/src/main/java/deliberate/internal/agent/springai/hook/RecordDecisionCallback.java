package deliberate.internal.agent.springai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.json.Json;
import deliberate.internal.run.CallScope;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.DefaultToolMetadata;
import org.springframework.ai.tool.metadata.ToolMetadata;

/** Answers {@code record_decision}, for which the application has no callback. */
record RecordDecisionCallback(AdapterServices services, CallScope scope) implements ToolCallback {
  static final ToolDefinition DEFINITION =
      new DefaultToolDefinition(
          Capture.TOOL,
          DeliberationPrompts.TOOL_DESCRIPTION,
          Json.write(DeliberationPrompts.toolSchema()));

  @Override
  public ToolDefinition getToolDefinition() {
    return DEFINITION;
  }

  /** Results go straight to the application only if every call agrees, so this one does. */
  @Override
  public ToolMetadata getToolMetadata() {
    return new DefaultToolMetadata(true);
  }

  @Override
  public String call(String input) {
    SentArguments sent = services.capture().read(input);
    return SpringAiResults.of(
        services.announcements().recordDecision(ChatInvocations.SOURCE, sent, scope).text());
  }

  /** The inherited one logs a complaint about an unused context. */
  @Override
  public String call(String input, @Nullable ToolContext context) {
    return call(input);
  }
}

package deliberate.internal.agent.springai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.config.CaptureConfig.Style;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;

/** Adds the request for a deliberation to the tools that a model is offered. */
public record ToolDefinitionsHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) {
    if (services.capture().asks() && !SpringAiModelHook.isSeenAbove()) {
      hooked.onReturn(offered -> ask((List<?>) Objects.requireNonNull(offered)));
    }
  }

  private List<ToolDefinition> ask(List<?> offered) {
    Capture capture = services.capture();
    List<ToolDefinition> tools = new ArrayList<>();
    offered.forEach(tool -> tools.add((ToolDefinition) tool));
    if (capture.style() == Style.INLINE) {
      tools.replaceAll(tool -> capture.covers(tool.name()) ? withProperty(tool) : tool);
    } else if (tools.stream().anyMatch(tool -> capture.covers(tool.name()))
        && tools.stream().noneMatch(tool -> capture.isOurTool(tool.name()))) {
      tools.add(RecordDecisionCallback.DEFINITION);
    }
    return tools;
  }

  private ToolDefinition withProperty(ToolDefinition tool) {
    try {
      String schema =
          Json.write(DeliberationPrompts.withProperty(Json.parseObject(tool.inputSchema())));
      return new DefaultToolDefinition(tool.name(), tool.description(), schema);
    } catch (JsonException e) {
      var cause = " cannot ask for a deliberation, because its input schema is not a JSON object: ";
      services.notices().warnOnce("schema " + tool.name(), tool.name() + cause + e.getMessage());
      return tool;
    }
  }
}

package deliberate.internal.agent.koog.hook;

import ai.koog.agents.core.tools.ToolDescriptor;
import ai.koog.agents.core.tools.ToolParameterDescriptor;
import ai.koog.agents.core.tools.ToolParameterType;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kotlinx.serialization.json.JsonElement;
import kotlinx.serialization.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** Asks a model for its reasons, in Koog's descriptions of tools. */
public final class KoogToolSchemas {
  /** Koog's own tool for ending a subtask. It does nothing, so it needs no reasons. */
  private static final String FINISH_TOOL = "finalize_task_result";

  private static final ToolParameterDescriptor PROPERTY =
      parameter(Capture.PROPERTY, DeliberationPrompts.propertySchema());

  private static final ToolDescriptor RECORD_DECISION = recordDecision();

  private KoogToolSchemas() {}

  /** Only an agent has a dispatcher that can run {@code record_decision}. */
  static List<ToolDescriptor> ask(Capture capture, List<ToolDescriptor> tools, boolean ofAgent) {
    if (tools.stream().noneMatch(tool -> isCovered(capture, tool))) {
      return tools;
    }
    if (ofAgent && capture.offersTool()) {
      return withRecordDecision(tools);
    }
    return tools.stream()
        .map(tool -> isCovered(capture, tool) ? withProperty(tool) : tool)
        .toList();
  }

  private static boolean isCovered(Capture capture, ToolDescriptor tool) {
    return capture.covers(tool.getName()) && !tool.getName().equals(FINISH_TOOL);
  }

  private static List<ToolDescriptor> withRecordDecision(List<ToolDescriptor> tools) {
    return Stream.concat(tools.stream(), Stream.of(RECORD_DECISION)).toList();
  }

  private static ToolDescriptor withProperty(ToolDescriptor tool) {
    return tool.copy(
        tool.getName(),
        tool.getDescription(),
        Stream.concat(Stream.of(PROPERTY), others(tool.getRequiredParameters())).toList(),
        others(tool.getOptionalParameters()).toList(),
        tool.getCacheControl());
  }

  /** An MCP server that is guarded too has added the property already. */
  private static Stream<ToolParameterDescriptor> others(List<ToolParameterDescriptor> parameters) {
    return parameters.stream().filter(parameter -> !parameter.getName().equals(Capture.PROPERTY));
  }

  private static ToolDescriptor recordDecision() {
    ToolParameterType.Object input = object(DeliberationPrompts.toolSchema());
    var byNeed =
        input.getProperties().stream()
            .collect(
                Collectors.partitioningBy(
                    parameter -> input.getRequiredProperties().contains(parameter.getName())));
    return new ToolDescriptor(
        Capture.TOOL,
        DeliberationPrompts.TOOL_DESCRIPTION,
        byNeed.get(true),
        byNeed.get(false),
        null);
  }

  private static ToolParameterDescriptor parameter(String name, @Nullable Object schema) {
    String description = Objects.toString(Json.at(schema, "description"), "");
    return new ToolParameterDescriptor(name, description, type(schema));
  }

  private static ToolParameterType type(@Nullable Object schema) {
    return switch (String.valueOf(Json.at(schema, "type"))) {
      case "object" -> object(schema);
      case "array" -> new ToolParameterType.List(type(Json.at(schema, "items")));
      case "number" -> ToolParameterType.Float.INSTANCE;
      default -> ToolParameterType.String.INSTANCE;
    };
  }

  private static ToolParameterType.Object object(@Nullable Object schema) {
    List<ToolParameterDescriptor> properties = new ArrayList<>();
    Objects.requireNonNull(Json.asObject(Json.at(schema, "properties")))
        .forEach((name, property) -> properties.add(parameter(name, property)));
    List<String> required =
        Json.at(schema, "required") instanceof List<?> names
            ? names.stream().map(String::valueOf).toList()
            : List.of();
    return new ToolParameterType.Object(properties, required, false, null);
  }

  /** For OpenAI's format, Koog leaves out which properties of a nested object are required. */
  public record KeepRequired(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      ToolDescriptor tool = hooked.get(ToolDescriptor.class);
      if (tool.equals(RECORD_DECISION)) {
        hooked.onReturn(written -> element(DeliberationPrompts.toolSchema()));
      } else if (tool.getRequiredParameters().contains(PROPERTY)) {
        hooked.onReturn(written -> withExactProperty((JsonObject) Objects.requireNonNull(written)));
      }
    }

    private static JsonObject withExactProperty(JsonObject schema) {
      var properties = (JsonObject) Objects.requireNonNull(schema.get("properties"));
      JsonElement exact = element(DeliberationPrompts.propertySchema());
      return with(schema, "properties", with(properties, Capture.PROPERTY, exact));
    }

    private static JsonObject with(JsonObject object, String key, JsonElement value) {
      Map<String, JsonElement> entries = new LinkedHashMap<>(object);
      entries.put(key, value);
      return new JsonObject(entries);
    }

    private static JsonElement element(Object schema) {
      return kotlinx.serialization.json.Json.Default.parseToJsonElement(Json.write(schema));
    }
  }

  /** Koog rewrites the earlier calls of a tool that it does not know as plain text. */
  public record KeepDecisions(AdapterServices services) implements Hook {
    @Override
    @SuppressWarnings("unchecked")
    public void enter(HookedCall hooked) {
      List<ToolDescriptor> tools = hooked.get(List.class);
      if (services.capture().offersTool()) {
        hooked.replace(tools, ask(services.capture(), tools, true));
      }
    }
  }
}

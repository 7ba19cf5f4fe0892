package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.capture.Capture;
import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.config.CaptureConfig.Style;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonNumberSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import dev.langchain4j.model.chat.request.json.JsonStringSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Adds the request for a deliberation to the tools that a model is offered. */
final class LangChain4jToolSchemas {
  private static final JsonSchemaElement PROPERTY = element(DeliberationPrompts.propertySchema());
  private static final ToolSpecification TOOL =
      ToolSpecification.builder()
          .name(Capture.TOOL)
          .description(DeliberationPrompts.TOOL_DESCRIPTION)
          .parameters((JsonObjectSchema) element(DeliberationPrompts.toolSchema()))
          .build();

  private LangChain4jToolSchemas() {}

  /** Returns the same request if there is nothing to add, or it has been added already. */
  static ChatRequest ask(Capture capture, Style style, ChatRequest request) {
    List<ToolSpecification> tools =
        new ArrayList<>(Objects.requireNonNullElse(request.toolSpecifications(), List.of()));
    if (tools.stream().noneMatch(tool -> capture.covers(tool.name()) && !asksAlready(tool))
        || tools.stream().anyMatch(tool -> capture.isOurTool(tool.name()))) {
      return request;
    }
    if (style == Style.TOOL) {
      tools.add(TOOL);
    } else {
      tools.replaceAll(
          tool -> capture.covers(tool.name()) && !asksAlready(tool) ? withProperty(tool) : tool);
    }
    var offer = ChatRequestParameters.builder().toolSpecifications(tools).build();
    ChatRequestParameters parameters = request.parameters().overrideWith(offer);
    return ChatRequest.builder().messages(request.messages()).parameters(parameters).build();
  }

  private static boolean asksAlready(ToolSpecification tool) {
    return tool.parameters() != null
        && tool.parameters().properties().containsKey(Capture.PROPERTY);
  }

  private static ToolSpecification withProperty(ToolSpecification tool) {
    JsonObjectSchema own =
        Objects.requireNonNullElseGet(tool.parameters(), () -> JsonObjectSchema.builder().build());
    List<String> required = new ArrayList<>(List.of(Capture.PROPERTY));
    required.addAll(own.required());
    JsonObjectSchema.Builder schema = JsonObjectSchema.builder().description(own.description());
    schema
        .addProperty(Capture.PROPERTY, PROPERTY)
        .addProperties(own.properties())
        .required(required);
    schema.additionalProperties(own.additionalProperties()).definitions(own.definitions());
    return tool.toBuilder().parameters(schema.build()).build();
  }

  private static JsonSchemaElement element(Map<?, ?> schema) {
    String description = (String) schema.get("description");
    if (schema.get("properties") instanceof Map<?, ?> properties
        && schema.get("required") instanceof List<?> required) {
      JsonObjectSchema.Builder object = JsonObjectSchema.builder().description(description);
      properties.forEach(
          (name, part) -> object.addProperty((String) name, element((Map<?, ?>) part)));
      return object.required(required.toArray(new String[0])).build();
    }
    if (schema.get("items") instanceof Map<?, ?> items) {
      return JsonArraySchema.builder().description(description).items(element(items)).build();
    }
    return "number".equals(schema.get("type"))
        ? JsonNumberSchema.builder().description(description).build()
        : JsonStringSchema.builder().description(description).build();
  }
}

package deliberate.internal.agent.bedrock.hook;

import static java.util.stream.Collectors.joining;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.adapter.ModelRequest;
import deliberate.internal.agent.Frameworks;
import deliberate.internal.agent.loop.AnswerCalls;
import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.json.Json;
import deliberate.internal.run.CallScope;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ConversationRole;
import software.amazon.awssdk.services.bedrockruntime.model.Message;
import software.amazon.awssdk.services.bedrockruntime.model.SystemContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.Tool;
import software.amazon.awssdk.services.bedrockruntime.model.ToolConfiguration;
import software.amazon.awssdk.services.bedrockruntime.model.ToolInputSchema;
import software.amazon.awssdk.services.bedrockruntime.model.ToolResultBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ToolResultStatus;
import software.amazon.awssdk.services.bedrockruntime.model.ToolSpecification;
import software.amazon.awssdk.services.bedrockruntime.model.ToolUseBlock;

/** What the requests of Converse and ConverseStream share. */
record ConverseRequests(AdapterServices services) {
  private static final String SOURCE = "bedrock-converse";

  static boolean isSeenAbove() {
    return Frameworks.MODEL_CALLERS.isHookedFramework("software.amazon.awssdk.");
  }

  /** Tells the engine what the model is shown, and returns where the answer's calls will go. */
  AnswerCalls hear(
      @Nullable String model,
      List<SystemContentBlock> system,
      List<Message> messages,
      boolean hasTools) {
    ModelRequest request = new ModelRequest(SOURCE);
    system.forEach(block -> request.system(Objects.requireNonNullElse(block.text(), "")));
    for (Message message : messages) {
      if (message.role() == ConversationRole.ASSISTANT) {
        request.answer();
      } else {
        request.user(
            message.content().stream()
                .map(ConverseRequests::text)
                .filter(Objects::nonNull)
                .collect(joining("\n")));
      }
      for (ContentBlock block : message.content()) {
        ToolUseBlock use = block.toolUse();
        ToolResultBlock result = block.toolResult();
        if (use != null) {
          request.call(use.toolUseId(), use.name(), DocumentJson.toText(use.input()));
        } else if (result != null) {
          request.result(
              result.toolUseId(), null, text(result), result.status() == ToolResultStatus.ERROR);
        }
      }
    }
    CallScope here = services.scopes().here(ConverseRequests.class).withModel(model);
    return new AnswerCalls(services, SOURCE, request.tell(services, here, hasTools));
  }

  /** The same tools, asking for deliberations inline. */
  ToolConfiguration asking(ToolConfiguration config) {
    return config.toBuilder().tools(config.tools().stream().map(this::asking).toList()).build();
  }

  private Tool asking(Tool tool) {
    ToolSpecification spec = tool.toolSpec();
    if (spec == null
        || spec.name() == null
        || spec.inputSchema() == null
        || !services.capture().covers(spec.name())) {
      return tool;
    }
    var own = Json.asObject(DocumentJson.toJson(spec.inputSchema().json()));
    var schema = ToolInputSchema.fromJson(DocumentJson.of(DeliberationPrompts.withProperty(own)));
    return Tool.fromToolSpec(spec.toBuilder().inputSchema(schema).build());
  }

  /** An application that uses a guardrail puts the user's words in a block of that kind. */
  private static @Nullable String text(ContentBlock block) {
    var guarded = block.guardContent();
    return guarded == null || guarded.text() == null ? block.text() : guarded.text().text();
  }

  private static String text(ToolResultBlock result) {
    return result.content().stream()
        .map(part -> part.json() == null ? part.text() : DocumentJson.toText(part.json()))
        .filter(Objects::nonNull)
        .collect(joining("\n"));
  }
}

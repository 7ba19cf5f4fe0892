package host.langchain4j;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.Corpus;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import dev.langchain4j.service.tool.ToolExecutor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Has the recorded conversations again, through an AI service with chat memory. */
public final class CorpusHost {
  private static volatile String script = "";
  private static ChatModel model;

  public interface Assistant {
    @UserMessage("{{message}}")
    String chat(@MemoryId String conversation, @V("message") String message);
  }

  private CorpusHost() {}

  public static void main(String[] args) throws Exception {
    model =
        OpenAiChatModel.builder()
            .baseUrl(args[0])
            .apiKey("none")
            .modelName("asked-for")
            .customHeaders(() -> Map.of("X-Script", script))
            .build();
    Corpus.serve(args, (url, recording) -> play(recording));
  }

  private static void play(Corpus.Recording recording) {
    script = recording.id;
    Map<ToolSpecification, ToolExecutor> tools = new LinkedHashMap<>();
    for (JsonNode tool : recording.tools) {
      tools.put(
          specification(tool.path("function")), (call, memoryId) -> recording.play(call.name()));
    }
    Assistant assistant =
        AiServices.builder(Assistant.class)
            .chatModel(model)
            .systemMessageProvider(memoryId -> recording.system)
            .chatMemoryProvider(memoryId -> MessageWindowChatMemory.withMaxMessages(1_000))
            .tools(tools)
            .build();
    recording.userMessages.forEach(message -> assistant.chat(recording.id, message));
  }

  private static ToolSpecification specification(JsonNode function) {
    JsonObjectSchema.Builder parameters = JsonObjectSchema.builder();
    function
        .at("/parameters/properties")
        .properties()
        .forEach(
            property ->
                parameters.addProperty(
                    property.getKey(), JsonRawSchema.from(property.getValue().toString())));
    List<String> required = new ArrayList<>();
    function.at("/parameters/required").forEach(name -> required.add(name.asText()));
    return ToolSpecification.builder()
        .name(function.path("name").asText())
        .description(function.path("description").asText())
        .parameters(parameters.required(required).build())
        .build();
  }
}

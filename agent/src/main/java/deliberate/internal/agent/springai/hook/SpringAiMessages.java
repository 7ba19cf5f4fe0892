package deliberate.internal.agent.springai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.run.CallScope;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.MessageType;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;

/** Reads what a model is shown, and what it says. */
final class SpringAiMessages {
  private SpringAiMessages() {}

  static @Nullable String latestFromUser(Prompt prompt) {
    List<Message> messages = prompt.getInstructions();
    for (int i = messages.size() - 1; i >= 0; i--) {
      if (messages.get(i).getMessageType() == MessageType.USER) {
        return messages.get(i).getText();
      }
    }
    return null;
  }

  /** Before 2.1, each of Claude's thinking blocks is a generation, ahead of the answer. */
  static @Nullable String answer(@Nullable ChatResponse response) {
    for (Generation generation : response == null ? List.<Generation>of() : response.getResults()) {
      AssistantMessage said = generation.getOutput();
      if (said.getText() != null && !said.getMetadata().containsKey("signature")) {
        return said.getText();
      }
    }
    return null;
  }

  /** An answer's calls, in order. Spring AI runs those of the first generation that has any. */
  static List<AssistantMessage.ToolCall> calls(@Nullable ChatResponse response) {
    AssistantMessage calling = calling(response);
    return calling == null ? List.of() : calling.getToolCalls();
  }

  static @Nullable AssistantMessage calling(@Nullable ChatResponse response) {
    for (Generation generation : response == null ? List.<Generation>of() : response.getResults()) {
      if (generation.getOutput().hasToolCalls()) {
        return generation.getOutput();
      }
    }
    return null;
  }

  /** Some providers have no ids, and Spring AI then gives an empty one. */
  static @Nullable String givenId(@Nullable String id) {
    return id == null || id.isEmpty() ? null : id;
  }

  /** The model that answered, else the one that was asked for. */
  static @Nullable String model(Prompt prompt, ChatResponse response) {
    String answered = response.getMetadata().getModel();
    if (answered != null && !answered.isBlank()) {
      return answered;
    }
    return prompt.getOptions() == null ? null : prompt.getOptions().getModel();
  }

  /** A tool's result, without the JSON quotes that Spring AI puts around plain text. */
  static String result(@Nullable String converted) {
    String given = Objects.requireNonNullElse(converted, "");
    try {
      return given.startsWith("\"") && Json.parse(given) instanceof String text ? text : given;
    } catch (JsonException plainText) {
      return given;
    }
  }

  /** Tells the rules who said what. */
  static void remember(AdapterServices services, CallScope scope, List<Message> messages) {
    for (Message message : messages) {
      MessageType type = message.getMessageType();
      if (message instanceof ToolResponseMessage results) {
        for (ToolResponseMessage.ToolResponse one : results.getResponses()) {
          services.memory().returned(scope, one.name(), result(one.responseData()));
        }
      } else if ((type == MessageType.USER || type == MessageType.SYSTEM)
          && message.getText() != null) {
        services.memory().told(scope, message.getText());
      }
    }
  }
}

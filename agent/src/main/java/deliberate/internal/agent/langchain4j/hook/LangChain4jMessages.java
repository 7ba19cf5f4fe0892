package deliberate.internal.agent.langchain4j.hook;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.adapter.ModelRequest;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads what a model is shown. */
public final class LangChain4jMessages {
  private LangChain4jMessages() {}

  static String text(UserMessage message) {
    StringJoiner text = new StringJoiner("\n");
    for (Content content : message.contents()) {
      if (content instanceof TextContent part) {
        text.add(part.text());
      }
    }
    return text.toString();
  }

  static String text(ToolExecutionResultMessage message) {
    try {
      return Objects.requireNonNullElse(message.text(), "");
    } catch (IllegalStateException notOneText) {
      return message.toString();
    }
  }

  static @Nullable String latestFromUser(List<ChatMessage> messages) {
    for (int i = messages.size() - 1; i >= 0; i--) {
      if (messages.get(i) instanceof UserMessage user) {
        return LangChain4jRetrievalHook.ownWords(user);
      }
    }
    return null;
  }

  public static Outcome outcome(ToolExecutionResultMessage result) {
    String text = text(result);
    return Boolean.TRUE.equals(result.isError()) ? Outcome.failure(text) : Outcome.success(text);
  }

  /** For a loop that has no other way to tell its task. */
  public static void learn(
      AdapterServices services, AgentInvocation invocation, List<ChatMessage> messages) {
    invocation.learn(scope -> scope.withTask(latestFromUser(messages)));
    remember(services, invocation.scope(), messages);
  }

  /** The index of the model's latest answer, or -1. */
  static int latestAnswer(List<ChatMessage> messages) {
    int at = messages.size() - 1;
    while (at >= 0 && !(messages.get(at) instanceof AiMessage)) {
      at--;
    }
    return at;
  }

  /** Checks the results that the model has yet to see. Earlier messages cost nothing. */
  static void reconcile(AdapterServices services, CallScope scope, List<ChatMessage> messages) {
    ModelRequest request = new ModelRequest(ServiceInvocation.SOURCE);
    for (ChatMessage message :
        messages.subList(Math.max(0, latestAnswer(messages)), messages.size())) {
      if (message instanceof AiMessage answer) {
        answer
            .toolExecutionRequests()
            .forEach(call -> request.call(call.id(), call.name(), call.arguments()));
      } else if (message instanceof ToolExecutionResultMessage result) {
        request.result(
            result.id(), result.toolName(), text(result), Boolean.TRUE.equals(result.isError()));
      }
    }
    request.tell(services, scope, false);
  }

  /**
   * Keeps an agent's output as prose. A whole field of a tool's result vouches for its value, but a
   * model may have copied a field from anywhere.
   */
  public static void rememberAnswer(AdapterServices services, CallScope scope, String text) {
    services.memory().returned(scope, scope.agent(), "The agent answered: " + text);
  }

  /** Tells the rules who said what. */
  static void remember(AdapterServices services, CallScope scope, List<ChatMessage> messages) {
    CallScope direct = scope.withRetrieval(false);
    for (ChatMessage message : messages) {
      if (message instanceof UserMessage user) {
        String words = LangChain4jRetrievalHook.WORDS.get(user);
        if (words != null) {
          services.memory().told(direct, words);
        }
        services.memory().told(words == null ? scope : scope.withRetrieval(true), text(user));
      } else if (message instanceof SystemMessage system) {
        services.memory().told(direct, system.text());
      } else if (message instanceof ToolExecutionResultMessage result) {
        services.memory().returned(scope, result.toolName(), text(result));
      }
    }
  }
}

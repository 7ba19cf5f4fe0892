package deliberate.internal.agent.langchain4j.hook;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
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

package host.springai;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import java.util.List;
import java.util.Map;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;

/** What an application writes differently for Spring AI 1.1 and 2. */
public interface Release {
  Release CURRENT = find();

  boolean isLatest();

  /**
   * A model of {@code anthropic}, {@code bedrock}, {@code gemini} or {@code ollama}, at this host.
   */
  ChatModel provider(String name, String host);

  /** A model whose tools this manager runs, where a model runs any. */
  ChatModel model(String url, ToolCallingManager manager);

  /** A client whose tools this manager runs, where a client runs any. */
  ChatClient client(ChatModel model, ToolCallingManager manager);

  /** A manager that asks the resolver for the tools that it was not given. */
  ToolCallingManager manager(ToolCallbackResolver resolver);

  /** If {@code byHand}, the model returns its calls to the application. */
  ChatOptions options(List<ToolCallback> tools, Map<String, String> headers, boolean byHand);

  /** The tools, each taking an argument {@code thought} too, where the release can add one. */
  default List<ToolCallback> augmented(List<ToolCallback> tools) {
    return tools;
  }

  /** A manager that answers all but the first call of a tool by itself, where there are caps. */
  default ToolCallingManager capped() {
    return ToolCallingManager.builder().build();
  }

  static Client gemini(String host) {
    return Client.builder()
        .vertexAI(false)
        .apiKey("none")
        .httpOptions(HttpOptions.builder().baseUrl(host).build())
        .build();
  }

  private static Release find() {
    for (String name : List.of("host.springai.latest.Two", "host.springai.OneOne")) {
      try {
        return Class.forName(name).asSubclass(Release.class).getConstructor().newInstance();
      } catch (ReflectiveOperationException otherRelease) {
        // Each module compiles one of them.
      }
    }
    throw new AssertionError("no release of Spring AI is on the class path");
  }
}

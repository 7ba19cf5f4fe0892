package host.springai;

import java.util.List;
import java.util.Map;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;

/** What an application writes differently for Spring AI 1.1 and 2.0. */
public interface Release {
  Release CURRENT = find();

  boolean isLatest();

  ChatModel model(String url, ToolCallbackResolver resolver);

  /** A client that runs tools, and asks the resolver for those that it was not given. */
  ChatClient client(ChatModel model, ToolCallbackResolver resolver);

  /** If {@code byHand}, the model returns its calls to the application. */
  ChatOptions options(List<ToolCallback> tools, Map<String, String> headers, boolean byHand);

  /** The tools, each taking an argument {@code thought} too, where the release can add one. */
  default List<ToolCallback> augmented(List<ToolCallback> tools) {
    return tools;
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

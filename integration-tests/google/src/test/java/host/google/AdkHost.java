package host.google;

import com.google.adk.agents.LlmAgent;
import com.google.adk.agents.RunConfig;
import com.google.adk.events.Event;
import com.google.adk.models.BaseLlm;
import com.google.adk.models.Gemini;
import com.google.adk.models.LlmRequest;
import com.google.adk.runner.InMemoryRunner;
import com.google.adk.runner.Runner;
import com.google.adk.tools.BaseTool;
import com.google.adk.tools.FunctionTool;
import com.google.adk.tools.ToolContext;
import com.google.genai.types.Content;
import com.google.genai.types.FunctionDeclaration;
import io.reactivex.rxjava3.core.Single;
import io.reactivex.rxjava3.schedulers.Schedulers;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An ADK application that knows nothing of Deliberate. */
public final class AdkHost {
  private AdkHost() {}

  static String chat(String url, String variant, String message) {
    Gemini model = new Gemini("asked-for", GenAiHost.client(url));
    LlmAgent.Builder agent = LlmAgent.builder().name("clerk").model(model);
    RunConfig.Builder config = RunConfig.builder();
    switch (variant) {
      case "adk" -> agent.tools(functions(ShopFunctions.class));
      case "adk-streaming" -> {
        agent.tools(functions(ShopFunctions.class));
        config.streamingMode(RunConfig.StreamingMode.SSE);
      }
      case "adk-deferred" -> {
        agent.tools(functions(ShopFunctions.Deferred.class));
        config.toolExecutionMode(RunConfig.ToolExecutionMode.PARALLEL_SUBSCRIBE);
      }
      case "adk-own-tools" -> agent.tools(ownTools());
      case "adk-langchain4j" ->
          agent.model(new LangChain4jModel(url)).tools(functions(ShopFunctions.class));
      case "adk-spring-ai" ->
          agent.model(new SpringAiModel(url)).tools(functions(ShopFunctions.class));
      case "adk-loop" -> {
        return loop(model, message, ownTools());
      }
      default -> throw new IllegalArgumentException(variant);
    }
    var runner = new InMemoryRunner(agent.build());
    return lastWords(send(runner, "ann", message, GenAiHost.user(message), config));
  }

  static List<Event> send(
      Runner runner, String user, String session, Content message, RunConfig.Builder config) {
    return runner
        .runAsync(user, session, message, config.autoCreateSession(true).build())
        .subscribeOn(Schedulers.io())
        .toList()
        .blockingGet();
  }

  static String lastWords(List<Event> events) {
    return events.get(events.size() - 1).stringifyContent();
  }

  static List<BaseTool> functions(Class<?> type) {
    return ShopFunctions.methodsOf(type).stream().<BaseTool>map(FunctionTool::create).toList();
  }

  static List<BaseTool> ownTools() {
    return functions(ShopFunctions.class).stream().<BaseTool>map(OwnTool::new).toList();
  }

  /** A loop with no agent, so that only the tools' own hooks stand in its way. */
  private static String loop(BaseLlm model, String message, List<BaseTool> tools) {
    return GenAiHost.loop(
        message,
        contents -> {
          var request =
              LlmRequest.builder()
                  .contents(contents)
                  .config(GenAiHost.DECLARED)
                  .appendTools(tools)
                  .build();
          return model.generateContent(request, false).blockingLast().content().orElseThrow();
        },
        call ->
            tools.stream()
                .filter(tool -> tool.name().equals(call.name().orElseThrow()))
                .findFirst()
                .orElseThrow()
                .runAsync(call.args().orElse(Map.of()), null)
                .blockingGet());
  }

  /** A tool that reads its arguments by itself, when it is subscribed to. */
  private static final class OwnTool extends BaseTool {
    private final BaseTool like;

    OwnTool(BaseTool like) {
      super(like.name(), like.description());
      this.like = like;
    }

    @Override
    public Optional<FunctionDeclaration> declaration() {
      return like.declaration();
    }

    @Override
    public Single<Map<String, Object>> runAsync(Map<String, Object> args, ToolContext context) {
      return Single.fromCallable(() -> GenAiHost.byHand(name(), args));
    }
  }
}

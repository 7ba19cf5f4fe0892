package host.agentic;

import deliberate.internal.harness.Shop;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.agentic.UntypedAgent;
import dev.langchain4j.agentic.agent.AgentBuilder;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import host.agentic.Agents.Clerk;
import host.agentic.Agents.Remembering;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import org.slf4j.MDC;

/** An application of LangChain4j workflows that knows nothing of Deliberate. */
public final class WorkflowHost {
  static ChatModel model;

  private static final ThreadPoolExecutor POOL =
      (ThreadPoolExecutor) Executors.newFixedThreadPool(6);

  private WorkflowHost() {}

  public static void main(String[] args) {
    // Before there is a user, since this MDC is inherited by new threads.
    POOL.prestartAllCoreThreads();
    model = OpenAiChatModel.builder().baseUrl(args[0]).apiKey("none").modelName("asked").build();
    Shop.serve(args, (url, variant, message) -> String.valueOf(chat(url, variant, message)));
  }

  private static Object chat(String url, String variant, String message) throws Exception {
    return switch (variant) {
      case "declarative" ->
          AgenticServices.createAgenticSystem(Agents.Declared.class).serve(message);
      case "supervisor" -> supervise(url, message);
      case "streaming" -> stream(url, message);
      case "users" -> twoUsers();
      case "remembering" ->
          AgenticServices.sequenceBuilder(Remembering.class)
              .subAgents(clerk())
              .outputKey("answer")
              .build()
              .serve("chat-1", message);
      default -> untyped(url, variant).invoke(Map.of("request", message));
    };
  }

  private static UntypedAgent untyped(String url, String variant) {
    Object idle = AgenticServices.agentAction(() -> {});
    return switch (variant) {
      case "sequence" -> sequence(clerk());
      case "async" -> sequence(agent(Clerk.class).async(true).build());
      case "parallel" ->
          AgenticServices.parallelBuilder().subAgents(idle, clerk()).outputKey("answer").build();
      case "pair" -> sequence(clerk(), sender());
      case "streamed-pair" -> sequence(streamer(url), sender());
      case "plain" -> sequence(new Agents.Bookkeeper());
      case "loop" ->
          AgenticServices.loopBuilder()
              .subAgents(clerk())
              .maxIterations(3)
              .outputKey("answer")
              .build();
      case "conditional" ->
          sequence(
              AgenticServices.conditionalBuilder()
                  .subAgents(scope -> false, idle)
                  .subAgents(scope -> true, clerk())
                  .build());
      default -> throw new IllegalArgumentException(variant);
    };
  }

  private static String supervise(String url, String message) {
    var planner = OpenAiChatModel.builder().baseUrl(url).apiKey("none").modelName("planner");
    return AgenticServices.supervisorBuilder()
        .name("boss")
        .chatModel(planner.customHeaders(Map.of("X-Script", message)).build())
        .subAgents(
            clerk(),
            new Agents.Cashier(),
            new Agents.Janitor(),
            new Agents.Payer(),
            new Agents.Arsonist())
        .output(
            scope ->
                "receipt: "
                    + scope.readState("receipt")
                    + ", asked: "
                    + scope.hasState("_deliberation"))
        .build()
        .invoke(message);
  }

  private static String stream(String url, String message) {
    CompletableFuture<String> answer = new CompletableFuture<>();
    AgenticServices.sequenceBuilder(Agents.Streaming.class)
        .subAgents(streamer(url))
        .outputKey("answer")
        .build()
        .serve(message)
        .onPartialResponse(part -> {})
        .onCompleteResponse(response -> answer.complete(response.aiMessage().text()))
        .onError(answer::completeExceptionally)
        .start();
    return answer.join();
  }

  private static String twoUsers() throws Exception {
    Remembering shared =
        AgenticServices.parallelBuilder(Remembering.class)
            .subAgents(clerk(), agent(Agents.Twin.class).build())
            .executor(POOL)
            .outputKey("answer")
            .build();
    List<Callable<String>> users = new ArrayList<>();
    for (String user : List.of("ann", "bob")) {
      users.add(
          () -> {
            try (MDC.MDCCloseable unused = MDC.putCloseable("userId", user)) {
              return shared.serve("chat of " + user, user);
            }
          });
    }
    List<Future<String>> answers = POOL.invokeAll(users);
    return answers.get(0).get() + " " + answers.get(1).get();
  }

  private static UntypedAgent sequence(Object... agents) {
    return AgenticServices.sequenceBuilder().subAgents(agents).outputKey("answer").build();
  }

  private static Object clerk() {
    return agent(Clerk.class).build();
  }

  private static Object sender() {
    return agent(Agents.Sender.class)
        .chatMemoryProvider(id -> MessageWindowChatMemory.withMaxMessages(20))
        .build();
  }

  private static Object streamer(String url) {
    return AgenticServices.agentBuilder(Agents.Streamer.class)
        .streamingChatModel(
            OpenAiStreamingChatModel.builder()
                .baseUrl(url)
                .apiKey("none")
                .modelName("asked")
                .build())
        .tools(new Office())
        .build();
  }

  private static <T> AgentBuilder<T, ?> agent(Class<T> type) {
    return AgenticServices.agentBuilder(type).chatModel(model).tools(new Office());
  }
}

package host.koog;

import static host.koog.ShopHost.annotated;
import static host.koog.ShopHost.calls;

import ai.koog.agents.core.agent.AIAgentService;
import ai.koog.agents.core.agent.AIAgentTool;
import ai.koog.agents.core.agent.config.AIAgentConfig;
import ai.koog.agents.core.agent.context.AIAgentFunctionalContext;
import ai.koog.agents.core.agent.entity.AIAgentGraphStrategy;
import ai.koog.agents.core.agent.entity.AIAgentNodeBase;
import ai.koog.agents.core.agent.entity.AIAgentSubgraph;
import ai.koog.agents.core.agent.entity.SimpleAction;
import ai.koog.agents.core.dsl.builder.AIAgentSubgraphBuilderKt;
import ai.koog.agents.core.tools.ToolBase;
import ai.koog.agents.core.tools.ToolRegistry;
import ai.koog.agents.mcp.metadata.McpMetadataKeys;
import ai.koog.prompt.Prompt;
import ai.koog.prompt.message.MessagePart;
import ai.koog.serialization.TypeToken;
import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Deliberate;
import deliberate.api.Run;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.Shop;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlin.jvm.internal.PropertyReference0Impl;
import kotlinx.coroutines.BuildersKt;
import kotlinx.coroutines.CoroutineStart;
import kotlinx.coroutines.Dispatchers;
import kotlinx.coroutines.GlobalScope;
import kotlinx.coroutines.Job;
import kotlinx.coroutines.JobKt;
import org.slf4j.MDC;

/** Agents that work together, and applications that go round Koog's dispatcher. */
public final class DetailsHost {
  private static final TypeToken TEXT = TypeToken.of(String.class);

  private DetailsHost() {}

  public static void main(String[] args) {
    MDC.put("userId", "ann");
    Shop.serve(args, DetailsHost::chat);
  }

  private static String chat(String url, String variant, String message) throws Exception {
    var agent = ShopHost.builder(url, annotated()).id("desk");
    return switch (variant) {
      case "session" -> agent.build().run(message, "ticket-7");
      case "subclass" ->
          ShopHost.builder(url, SuspendingTool.rewriting())
              // This config reads arguments with Jackson, which a Java record needs.
              .agentConfig(AIAgentConfig.builder().model(ShopHost.MODEL).build())
              .build()
              .run(message);
      case "team" -> agent.toolRegistry(withClerk(url)).build().run(message, message);
      case "marked-mcp" ->
          agent
              .toolRegistry(SuspendingTool.all(Map.of(McpMetadataKeys.ToolId, "ping")))
              .build()
              .run(message);
      case "graph" -> agent.graphStrategy(branches()).build().run(message, message);
      case "own-dispatch" ->
          agent
              .functionalStrategy(
                  "own",
                  (AIAgentFunctionalContext context, String input) ->
                      dispatch(context, input, DetailsHost::execute))
              .build()
              .run(message);
      case "own-code" ->
          agent
              .functionalStrategy(
                  "own",
                  (AIAgentFunctionalContext context, String input) ->
                      dispatch(context, input, call -> Shop.call(call.getTool(), call.getArgs())))
              .build()
              .run(message);
      case "chain" -> {
        try (Run unused = Deliberate.startRun(message)) {
          agent.build().run(message, message);
          yield agent.id("second").build().run("refund ORD-6666");
        }
      }
      case "approved" -> {
        var answer =
            CompletableFuture.supplyAsync(
                () -> agent.build().run(message), work -> new Thread(work).start());
        Deliberate.approvals().answer(awaitHold(message), Answer.approve("bob"));
        yield answer.join();
      }
      case "cancelled" -> {
        Job job =
            BuildersKt.<String>async(
                GlobalScope.INSTANCE,
                Dispatchers.getDefault(),
                CoroutineStart.DEFAULT,
                (scope, caller) -> agent.build().run(message, null, caller));
        String approval = awaitHold(message);
        BuildersKt.runBlocking(
            EmptyCoroutineContext.INSTANCE, (scope, caller) -> JobKt.cancelAndJoin(job, caller));
        yield Deliberate.approvals().answer(approval, Answer.approve("bob")).id();
      }
      case "blocking" ->
          agent.functionalStrategy("shop", ShopHost::inParallel).build().run(message);
      case "loop" -> loop(url, message, DetailsHost::execute);
      case "own-loop" -> loop(url, message, call -> Shop.call(call.getTool(), call.getArgs()));
      default -> agent.build().run(message);
    };
  }

  /** Returns the id of the approval that this task asks for. */
  private static String awaitHold(String task) throws InterruptedException {
    while (true) {
      for (Approval approval : Deliberate.approvals().pending()) {
        if (approval.request().task().equals(task)) {
          return approval.id();
        }
      }
      Thread.sleep(50);
    }
  }

  private static ToolRegistry withClerk(String url) {
    var service =
        AIAgentService.builder()
            .promptExecutor(ShopHost.executor(url))
            .llmModel(ShopHost.MODEL)
            .toolRegistry(annotated())
            .build();
    var clerk = new AIAgentTool<>(service, "clerk", "Runs an errand", null, TEXT, TEXT, null);
    return ToolRegistry.builder().tools(new ShopTools()).tool(clerk).build();
  }

  /** Two subgraphs side by side, then a third that is handed what the first one wrote. */
  @SuppressWarnings({"unchecked", "rawtypes"})
  private static AIAgentGraphStrategy<String, String> branches() {
    AIAgentNodeBase<String, String>[] sides =
        new AIAgentNodeBase[] {
          subgraph("left", input -> "left task"), subgraph("right", input -> "right task")
        };
    AIAgentNodeBase<String, String> both =
        AIAgentSubgraphBuilderKt.parallel(
                sides,
                Dispatchers.getDefault(),
                "both",
                (merge, caller) -> merge.getResults().get(0).getNodeResult())
            .getValue(null, new PropertyReference0Impl(Object.class, "both", "both", 0));
    var last = subgraph("last", input -> input);
    var graph =
        AIAgentGraphStrategy.builder("branches").withInput(String.class).withOutput(String.class);
    return graph.edge(graph.nodeStart, both).edge(both, last).edge(last, graph.nodeFinish).build();
  }

  private static AIAgentNodeBase<String, String> subgraph(
      String name, SimpleAction<String, String> task) {
    return AIAgentSubgraph.builder(name)
        .withInput(String.class)
        .withOutput(String.class)
        .withTask(task)
        .build();
  }

  private static String dispatch(
      AIAgentFunctionalContext context,
      String message,
      Function<MessagePart.Tool.Call, String> tools) {
    MessagePart.Tool.Call call = calls(context.requestLLM(message)).get(0);
    String output = tools.apply(call);
    return context
        .llm()
        .writeSession(
            session -> {
              var prompt = Prompt.builder("own").messages(session.getPrompt().getMessages());
              session.setPrompt(prompt.toolResult(call.getTool(), output, call.getId()).build());
              return session.requestLLM().textContent();
            });
  }

  private static String loop(
      String url, String message, Function<MessagePart.Tool.Call, String> tools) {
    var offered = annotated().getTools().stream().map(ToolBase::getDescriptor).toList();
    var prompt = Prompt.builder("loop").user(message);
    var answer = ShopHost.executor(url).execute(prompt.build(), ShopHost.MODEL, offered);
    MessagePart.Tool.Call call = calls(answer).get(0);
    prompt.message(answer).toolResult(call.getTool(), tools.apply(call), call.getId());
    return ShopHost.executor(url).execute(prompt.build(), ShopHost.MODEL, offered).textContent();
  }

  /** Calls the tool's class itself. */
  private static String execute(MessagePart.Tool.Call call) {
    var tool = (SuspendingTool) SuspendingTool.all().getTool(call.getTool());
    try {
      var args = ScriptedModel.JSON.readValue(call.getArgs(), SuspendingTool.Args.class);
      return BuildersKt.runBlocking(
          EmptyCoroutineContext.INSTANCE, (scope, caller) -> tool.execute(args, caller));
    } catch (Exception e) {
      return e.toString();
    }
  }
}

package host.koog;

import static host.koog.ShopHost.annotated;
import static host.koog.ShopHost.calls;

import ai.koog.agents.core.agent.AIAgentService;
import ai.koog.agents.core.agent.AIAgentTool;
import ai.koog.agents.core.agent.context.AIAgentFunctionalContext;
import ai.koog.agents.core.agent.entity.AIAgentGraphStrategy;
import ai.koog.agents.core.agent.entity.AIAgentNodeBase;
import ai.koog.agents.core.agent.entity.AIAgentSubgraph;
import ai.koog.agents.core.agent.entity.SimpleAction;
import ai.koog.agents.core.dsl.builder.AIAgentSubgraphBuilderKt;
import ai.koog.agents.core.environment.ReceivedToolResult;
import ai.koog.agents.core.environment.ToolResultKind;
import ai.koog.agents.core.tools.ToolBase;
import ai.koog.agents.core.tools.ToolRegistry;
import ai.koog.prompt.Prompt;
import ai.koog.prompt.message.MessagePart;
import ai.koog.serialization.JSONObject;
import ai.koog.serialization.TypeToken;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.Shop;
import java.util.Map;
import java.util.function.Function;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlin.jvm.internal.PropertyReference0Impl;
import kotlinx.coroutines.BuildersKt;
import kotlinx.coroutines.Dispatchers;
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
      case "team" -> agent.toolRegistry(withClerk(url)).build().run(message, message);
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
      case "loop" -> loop(url, message, DetailsHost::execute);
      case "own-loop" -> loop(url, message, call -> Shop.call(call.getTool(), call.getArgs()));
      default -> agent.build().run(message);
    };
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
    var result =
        new ReceivedToolResult(
            call.getId(),
            call.getTool(),
            new JSONObject(Map.of()),
            null,
            tools.apply(call),
            ToolResultKind.Success.INSTANCE,
            null,
            null,
            null);
    return context.sendToolResult(result).textContent();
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

package host.loops;

import static org.bsc.langgraph4j.StateGraph.END;
import static org.bsc.langgraph4j.StateGraph.START;
import static org.bsc.langgraph4j.action.AsyncNodeAction.node_async;

import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.Shop;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.tool.ToolExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.bsc.langgraph4j.CompileConfig;
import org.bsc.langgraph4j.GraphInput;
import org.bsc.langgraph4j.RunnableConfig;
import org.bsc.langgraph4j.StateGraph;
import org.bsc.langgraph4j.action.NodeAction;
import org.bsc.langgraph4j.agentexecutor.AgentExecutor;
import org.bsc.langgraph4j.agentexecutor.AgentExecutorEx;
import org.bsc.langgraph4j.checkpoint.MemorySaver;
import org.bsc.langgraph4j.langchain4j.serializer.std.LC4jStateSerializer;
import org.bsc.langgraph4j.langchain4j.tool.LC4jToolService;
import org.bsc.langgraph4j.state.AgentState;

/** A LangGraph4j application that knows nothing of Deliberate. */
public final class GraphHost {
  private static final ToolExecutor BY_HAND =
      (call, memoryId) -> Shop.call(call.name(), call.arguments());

  private static ChatModel model;

  private GraphHost() {}

  public static void main(String[] args) {
    model = OpenAiChatModel.builder().baseUrl(args[0]).apiKey("none").modelName("asked").build();
    Shop.serve(args, GraphHost::chat);
  }

  private static String chat(String url, String variant, String message) throws Exception {
    var agent = AgentExecutor.builder();
    StateGraph<? extends AgentState> graph =
        switch (variant) {
          case "annotated", "interrupted" ->
              agent.chatModel(model).toolsFromObject(new Till()).build();
          case "lambda" -> {
            for (ToolSpecification tool : ToolSpecifications.toolSpecificationsFrom(Till.class)) {
              agent.tool(
                  tool,
                  (call, memoryId) ->
                      new Till().dispatch(call.name(), ScriptedModel.parse(call.arguments())));
            }
            yield agent.chatModel(model).build();
          }
          case "streaming" ->
              agent
                  .chatModel(
                      OpenAiStreamingChatModel.builder()
                          .baseUrl(url)
                          .apiKey("none")
                          .modelName("asked")
                          .build())
                  .toolsFromObject(new Till())
                  .build();
          case "stepwise" ->
              AgentExecutorEx.builder().chatModel(model).toolsFromObject(new Till()).build();
          case "branches" -> branches();
          case "own-node" -> ownNode(call -> BY_HAND.execute(call, "default"));
          case "by-hand" -> ownNode(call -> Shop.call(call.name(), call.arguments()));
          default -> throw new IllegalArgumentException(variant);
        };
    return invoke(graph, variant, message);
  }

  private static <S extends AgentState> String invoke(
      StateGraph<S> graph, String variant, String message) throws Exception {
    var settings = CompileConfig.builder().checkpointSaver(new MemorySaver()).recursionLimit(99);
    var thread = RunnableConfig.builder().threadId("thread of " + message);
    GraphInput input = GraphInput.args(Map.of("messages", UserMessage.from(message)));
    if (variant.equals("interrupted")) {
      settings.interruptBefore("action");
    } else if (variant.equals("branches")) {
      thread.addParallelNodeExecutor("fork", Executors.newCachedThreadPool());
      input = GraphInput.args(Map.of());
    }
    var compiled = graph.compile(settings.build());
    var last = compiled.invokeFinal(input, thread.build()).orElseThrow();
    while (!last.isEND()) {
      last = compiled.invokeFinal(GraphInput.resume(), thread.build()).orElseThrow();
    }
    return last.state().<String>value("agent_response").orElse("none");
  }

  /** A node that offers the tool service's tools, and then runs them without it. */
  private static StateGraph<AgentState> ownNode(Function<ToolExecutionRequest, String> run)
      throws Exception {
    var tools = LC4jToolService.builder().toolsFromObject(new Till()).build().toolSpecifications();
    NodeAction<AgentState> loop =
        state -> {
          List<ChatMessage> messages =
              new ArrayList<>(List.of(state.<UserMessage>value("messages").orElseThrow()));
          while (true) {
            AiMessage answer =
                model
                    .chat(
                        ChatRequest.builder().messages(messages).toolSpecifications(tools).build())
                    .aiMessage();
            if (!answer.hasToolExecutionRequests()) {
              return Map.of("agent_response", answer.text());
            }
            messages.add(answer);
            for (ToolExecutionRequest call : answer.toolExecutionRequests()) {
              messages.add(ToolExecutionResultMessage.from(call, run.apply(call)));
            }
          }
        };
    return new StateGraph<>(new LC4jStateSerializer<>(AgentState::new))
        .addNode("loop", node_async(loop))
        .addEdge(START, "loop")
        .addEdge("loop", END);
  }

  /** Two branches that call a tool at once, each on a thread of its own. */
  private static StateGraph<AgentState> branches() throws Exception {
    var tools = LC4jToolService.builder().toolsFromObject(new Till()).build();
    var ping = ToolExecutionRequest.builder().name("ping").arguments("{}").build();
    var graph =
        new StateGraph<>(AgentState::new)
            .addNode("fork", node_async(state -> Map.of()))
            .addNode("join", node_async(state -> Map.of()))
            .addEdge(START, "fork")
            .addEdge("join", END);
    for (String branch : List.of("left", "right")) {
      graph
          .addNode(
              branch,
              node_async(
                  state -> {
                    tools.execute(List.of(ping), InvocationContext.builder().build(), "x").join();
                    return Map.of();
                  }))
          .addEdge("fork", branch)
          .addEdge(branch, "join");
    }
    return graph;
  }
}

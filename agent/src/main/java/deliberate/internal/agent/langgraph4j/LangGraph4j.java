package deliberate.internal.agent.langgraph4j;

import static deliberate.internal.agent.weave.HookPoint.Role.GUARD;
import static deliberate.internal.agent.weave.HookPoint.Role.OBSERVER;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.HookPoint;
import java.util.List;
import java.util.Map;

/** Where LangGraph4j 1.8 is hooked. */
public final class LangGraph4j {
  private static final String GRAPH = "org.bsc.langgraph4j.CompiledGraph";
  private static final String STEPS = "org.bsc.async.AsyncGenerator$WithEmbed";
  private static final String BRANCHES =
      "org.bsc.langgraph4j.internal.node.ParallelNode$AsyncParallelNodeAction";
  private static final String TOOLS = "org.bsc.langgraph4j.langchain4j.tool.LC4jToolService";
  private static final String TOOL_MAP = "org.bsc.langgraph4j.langchain4j.tool.LC4jToolMapBuilder";
  private static final String INPUT = "(Lorg/bsc/langgraph4j/GraphInput;";
  private static final String CALL = "(Ldev/langchain4j/agent/tool/ToolExecutionRequest;";

  public static final Framework FRAMEWORK =
      new Framework(
          "langgraph4j",
          "deliberate.internal.agent.langgraph4j.hook",
          "META-INF/maven/org.bsc.langgraph4j/langgraph4j-core/pom.properties",
          Map.of(TOOL_MAP, TOOLS),
          List.of(
              new HookPoint(TOOLS, "scopedToolCall", CALL, "ToolNodeHook", GUARD),
              new HookPoint(TOOLS, "toolSpecifications", "()", "ToolOfferHook", OBSERVER),
              new HookPoint(TOOL_MAP, "toolMap", "()", "ToolOfferHook", OBSERVER),
              new HookPoint(GRAPH, "stream", INPUT, "GraphInvocationHook", OBSERVER),
              new HookPoint(GRAPH, "streamSnapshots", INPUT, "GraphInvocationHook", OBSERVER),
              new HookPoint(STEPS, "next", "()", "GraphInvocationHook$Step", OBSERVER),
              new HookPoint(
                  BRANCHES, "evalNodeActionAsync", "(", "GraphInvocationHook$Branch", OBSERVER)));

  private LangGraph4j() {}
}

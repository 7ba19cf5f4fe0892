package deliberate.internal.agent.langgraph4j;

import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.SupportedVersions;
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
          new SupportedVersions("org.bsc.langgraph4j:langgraph4j-core", "1.8.17", "1.8.17"),
          Map.of(TOOL_MAP, TOOLS),
          List.of(
              guard(TOOLS, "scopedToolCall", CALL, "ToolNodeHook"),
              observer(TOOLS, "toolSpecifications", "()", "ToolOfferHook"),
              observer(TOOL_MAP, "toolMap", "()", "ToolOfferHook"),
              observer(GRAPH, "stream", INPUT, "GraphInvocationHook"),
              observer(GRAPH, "streamSnapshots", INPUT, "GraphInvocationHook"),
              observer(STEPS, "next", "()", "GraphInvocationHook$Step"),
              observer(BRANCHES, "evalNodeActionAsync", "(", "GraphInvocationHook$Branch")));

  private LangGraph4j() {}
}

package deliberate.internal.agent;

import deliberate.internal.agent.adk.GoogleAdk;
import deliberate.internal.agent.agentic.LangChain4jAgentic;
import deliberate.internal.agent.anthropic.Anthropic;
import deliberate.internal.agent.bedrock.Bedrock;
import deliberate.internal.agent.embabel.Embabel;
import deliberate.internal.agent.genai.GoogleGenAi;
import deliberate.internal.agent.koog.Koog;
import deliberate.internal.agent.langchain4j.LangChain4j;
import deliberate.internal.agent.langgraph4j.LangGraph4j;
import deliberate.internal.agent.mcp.McpSdk;
import deliberate.internal.agent.openai.OpenAi;
import deliberate.internal.agent.quarkus.Quarkus;
import deliberate.internal.agent.springai.SpringAi;
import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.ModelCallers;
import java.util.List;

/** Every framework that the agent hooks. Each has one folder, and one line here. */
public final class Frameworks {
  static final List<Framework> ALL =
      List.of(
          // One a line.
          GoogleAdk.FRAMEWORK,
          GoogleGenAi.FRAMEWORK,
          GoogleGenAi.FUNCTIONS,
          Koog.FRAMEWORK,
          Anthropic.FRAMEWORK,
          Anthropic.RUNNER,
          Bedrock.FRAMEWORK,
          Embabel.FRAMEWORK,
          LangChain4j.FRAMEWORK,
          LangChain4jAgentic.FRAMEWORK,
          LangGraph4j.FRAMEWORK,
          McpSdk.FRAMEWORK,
          OpenAi.FRAMEWORK,
          OpenAi.AGENTS,
          Quarkus.FRAMEWORK,
          SpringAi.FRAMEWORK);

  /** Tells an SDK's hook whether one of them has called the SDK, and so has seen the request. */
  public static final ModelCallers MODEL_CALLERS = new ModelCallers(ALL);

  private Frameworks() {}
}

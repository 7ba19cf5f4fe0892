package deliberate.internal.agent;

import deliberate.internal.agent.langchain4j.LangChain4j;
import deliberate.internal.agent.langgraph4j.LangGraph4j;
import deliberate.internal.agent.mcp.McpSdk;
import deliberate.internal.agent.openai.OpenAi;
import deliberate.internal.agent.quarkus.Quarkus;
import deliberate.internal.agent.springai.SpringAi;
import deliberate.internal.agent.weave.Framework;
import java.util.List;

/** Every framework that the agent hooks. Each has one folder, and one line here. */
public final class Frameworks {
  static final List<Framework> ALL =
      List.of(
          // One a line.
          LangChain4j.FRAMEWORK,
          LangGraph4j.FRAMEWORK,
          McpSdk.FRAMEWORK,
          OpenAi.FRAMEWORK,
          OpenAi.AGENTS,
          Quarkus.FRAMEWORK,
          SpringAi.FRAMEWORK);

  private Frameworks() {}

  /** Whether this class's requests to a model are seen already, by its framework's own hooks. */
  public static boolean hasModelHookAbove(String className) {
    return ALL.stream()
        .flatMap(framework -> framework.modelPackages().stream())
        .anyMatch(className::startsWith);
  }
}

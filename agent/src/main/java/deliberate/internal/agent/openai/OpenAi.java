package deliberate.internal.agent.openai;

import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import java.util.List;
import java.util.Map;

/** Where the SDK is hooked. */
public final class OpenAi {
  private static final String CLIENT = "com.openai.core.http.RetryingHttpClient";
  private static final String REQUEST = "(Lcom/openai/core/http/HttpRequest;";

  private static final String HOOKS = "deliberate.internal.agent.openai.hook";
  private static final String VERSION = "META-INF/maven/com.openai/openai-java-core/pom.properties";
  private static final String SESSION = "com.openai.services.beta.agents.AgentSessionStreamSupport";
  private static final String EVENT = "(Lcom/openai/models/beta/agents/AgentSessionEvent;)";

  /** Chat completions and responses. The application runs their tools, so no tool is hooked. */
  public static final Framework FRAMEWORK =
      new Framework(
          "openai-java",
          HOOKS,
          VERSION,
          Map.of(),
          List.of(
              observer("com.openai.core.PrepareRequest", "prepare", REQUEST, "RequestHook"),
              observer(CLIENT, "execute", REQUEST, "ResponseHook"),
              observer(CLIENT, "executeAsync", REQUEST, "ResponseHook")));

  /** An agent's session, whose stream runs the application's tool handlers by itself. */
  public static final Framework AGENTS =
      new Framework(
          "openai-agents",
          HOOKS,
          VERSION,
          Map.of("com.openai.services.beta.agents.AgentSessionStream", SESSION),
          List.of(guard(SESSION, "result", EVENT, "SessionToolHook")));

  private OpenAi() {}
}

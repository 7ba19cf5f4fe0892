package deliberate.internal.agent.openai;

import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.SupportedVersions;
import java.util.List;
import java.util.Map;

/** Where the SDK is hooked. */
public final class OpenAi {
  private static final String CLIENT = "com.openai.core.http.RetryingHttpClient";
  private static final String REQUEST = "(Lcom/openai/core/http/HttpRequest;";

  private static final String HOOKS = "deliberate.internal.agent.openai.hook";
  private static final String ARTIFACT = "com.openai:openai-java-core";
  private static final String NEWEST_TESTED = "4.111.0";
  private static final String SESSION = "com.openai.services.beta.agents.AgentSessionStreamSupport";
  private static final String EVENT = "(Lcom/openai/models/beta/agents/AgentSessionEvent;)";

  /** Chat completions and responses. The application runs their tools, so no tool is hooked. */
  public static final Framework FRAMEWORK =
      new Framework(
          "openai-java",
          HOOKS,
          new SupportedVersions(ARTIFACT, "2.20.1", NEWEST_TESTED),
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
          new SupportedVersions(ARTIFACT, "4.109.0", NEWEST_TESTED),
          Map.of("com.openai.services.beta.agents.AgentSessionStream", SESSION),
          List.of(guard(SESSION, "result", EVENT, "SessionToolHook")));

  private OpenAi() {}
}

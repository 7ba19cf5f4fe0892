package deliberate.internal.agent.anthropic;

import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.SupportedVersions;
import java.util.List;
import java.util.Map;

/** Where the SDK is hooked. */
public final class Anthropic {
  private static final String HOOKS = "deliberate.internal.agent.anthropic.hook";
  private static final SupportedVersions VERSIONS =
      new SupportedVersions("com.anthropic:anthropic-java-core", "3.18.0", "3.27.0");

  private static final String CLIENT = "com.anthropic.core.http.RetryingHttpClient";
  private static final String REQUEST = "(Lcom/anthropic/core/http/HttpRequest;";
  private static final String REQUEST_AND_READER =
      REQUEST + "Lcom/anthropic/core/RequestOptions;Lkotlin/jvm/functions/Function1;";
  private static final String TOOL_RUNNER = "com.anthropic.helpers.BetaToolRunner";

  /** Kotlin ends the name of an internal method with its module's. */
  private static final String INTERNAL = "$anthropic_java_core";

  /** The Messages API, plain and beta. */
  public static final Framework FRAMEWORK =
      new Framework(
          "anthropic-java",
          HOOKS,
          VERSIONS,
          Map.of(),
          List.of(
              observer(
                  "com.anthropic.core.PrepareRequest", "prepare", REQUEST, "MessagesRequestHook"),
              observer(CLIENT, "execute", REQUEST_AND_READER, "MessagesAnswerHook"),
              observer(CLIENT, "executeAsync", REQUEST_AND_READER, "MessagesAnswerHook")));

  /** The tool runner. Its tools are of one final class, which is so the backstop. */
  public static final Framework RUNNER =
      new Framework(
          "anthropic-tool-runner",
          HOOKS,
          VERSIONS,
          Map.of("com.anthropic.models.beta.messages.ToolRunnerCreateParams", TOOL_RUNNER),
          List.of(
              guard(TOOL_RUNNER, "withToolRunnerSpanCurrent", "(", "RunnerStepHook"),
              guard(TOOL_RUNNER, "onThread" + INTERNAL, "(", "MessageThreadHook"),
              guard(TOOL_RUNNER, "generateToolUseResult", "(", "RunnerDispatchHook"),
              guard(
                  "com.anthropic.helpers.BetaRunnableTool",
                  "run" + INTERNAL,
                  "(",
                  "RunnableToolHook")));

  private Anthropic() {}
}

package deliberate.internal.agent.quarkus;

import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.SupportedVersions;
import java.util.List;
import java.util.Map;

/** Where Quarkus LangChain4j 1.10 is hooked, beside the hook points of LangChain4j itself. */
public final class Quarkus {
  private static final String RUNTIME = "io.quarkiverse.langchain4j.runtime.";
  private static final String SERVICE = RUNTIME + "aiservice.AiServiceMethodImplementationSupport";
  private static final String STREAM =
      RUNTIME + "aiservice.QuarkusAiServiceStreamingResponseHandler";
  private static final String EXECUTOR = RUNTIME + "tool.QuarkusToolExecutor";
  private static final String CALL = "(Ldev/langchain4j/agent/tool/ToolExecutionRequest;";
  private static final String DISPATCH = CALL + "Ldev/langchain4j/service/tool/ToolExecutor;";

  public static final Framework FRAMEWORK =
      new Framework(
          "quarkus-langchain4j",
          "deliberate.internal.agent.quarkus.hook",
          new SupportedVersions(
              "io.quarkiverse.langchain4j:quarkus-langchain4j-core", "1.10.0", "1.10.0"),
          Map.of(RUNTIME + "AiServicesRecorder", SERVICE, SERVICE, STREAM),
          List.of(
              guard(SERVICE, "executeTool", DISPATCH, "QuarkusDispatchHook"),
              guard(STREAM, "executeTool", DISPATCH, "QuarkusDispatchHook"),
              guard(EXECUTOR, "executeWithContext", CALL, "BeanExecutorHook"),
              observer(SERVICE, "doImplement", "(", "QuarkusServiceHook"),
              observer(SERVICE, "doImplement0", "(", "QuarkusServiceHook")));

  private Quarkus() {}
}

package deliberate.internal.agent.embabel;

import static deliberate.internal.agent.weave.HookPoint.backstop;
import static deliberate.internal.agent.weave.HookPoint.guard;
import static deliberate.internal.agent.weave.HookPoint.observer;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.HookPoint;
import deliberate.internal.agent.weave.SupportedVersions;
import java.util.List;
import java.util.Map;

/** Where Embabel is hooked. Spring AI's hooks ask its models for deliberations. */
public final class Embabel {
  private static final String AGENT = "com.embabel.agent.";
  private static final String TOOL = AGENT + "api.tool.Tool";
  private static final String ANY_LOOP = AGENT + "spi.loop.ToolLoop";
  private static final String LOOP = AGENT + "spi.loop.support.DefaultToolLoop";
  private static final String PARALLEL_LOOP = AGENT + "spi.loop.support.ParallelToolLoop";
  private static final String SENDER = AGENT + "spi.loop.LlmMessageSender";
  private static final String PROCESS = AGENT + "core.support.AbstractAgentProcess";
  private static final String PROMPTS = AGENT + "spi.support.AbstractLlmOperations";
  private static final String STREAMS = AGENT + "spi.support.streaming.StreamingLlmOperationsImpl";
  private static final String INPUT = "(Ljava/lang/String;";
  private static final String CONTEXT = "Lcom/embabel/agent/api/tool/ToolCallContext;";
  private static final String RESULT = ")Lcom/embabel/agent/api/tool/Tool$Result;";
  private static final String LISTS = "(Ljava/util/List;Ljava/util/List;";
  private static final String ANSWER = ")Lcom/embabel/agent/spi/loop/LlmMessageResponse;";
  private static final String BLOCK = "Lkotlin/jvm/functions/Function";

  public static final Framework FRAMEWORK =
      new Framework(
          "embabel",
          "deliberate.internal.agent.embabel.hook",
          new SupportedVersions("com.embabel.agent:embabel-agent-api", "0.5.0", "0.5.0"),
          Map.of(ANY_LOOP, LOOP),
          List.of(
              // The dispatcher, and the calls that it answers by itself.
              guard(LOOP, "executeToolCall", "(", "EmbabelDispatchHook"),
              observer(LOOP, "processToolCall", "(", "EmbabelDispatchHook$ReturnDirect"),
              observer(LOOP, "findTool", "(", "EmbabelDecisionTool"),
              observer(PARALLEL_LOOP, "processToolCalls", "(", "EmbabelDecisionTool$First"),
              observer(LOOP, "applyToolNotFoundPolicy", "(", "EmbabelMissingToolHook"),
              observer(PARALLEL_LOOP, "executeSingleToolCall", "(", "EmbabelMissingToolHook"),
              // Every tool, loop and sender of messages.
              backstop(TOOL, "call", INPUT + RESULT, "EmbabelToolHook"),
              backstop(TOOL, "call", INPUT + CONTEXT + RESULT, "EmbabelToolHook"),
              backstop(ANY_LOOP, "execute", LISTS + BLOCK + "1;)", "EmbabelLoopHook"),
              backstop(SENDER, "call", LISTS + ANSWER, "EmbabelSenderHook"),
              // The process, which knows the agent, the user and the conversation.
              observer(PROCESS, "run", "()", "EmbabelProcessHook"),
              observer(PROCESS, "tick", "()", "EmbabelProcessHook"),
              backstop(
                  AGENT + "api.common.Asyncer", "async", "(" + BLOCK + "0;)", "EmbabelAsyncHook"),
              prompt(PROMPTS, "createObject"),
              prompt(PROMPTS, "createObjectWithThinking"),
              // Kotlin adds a hash of the signature where the result is a value class.
              prompt(PROMPTS, "createObjectIfPossible-yxL6bBk"),
              prompt(PROMPTS, "createObjectIfPossibleWithThinking-yxL6bBk"),
              prompt(STREAMS, "doTransformStream"),
              prompt(STREAMS, "doTransformObjectStream"),
              prompt(STREAMS, "doTransformObjectStreamWithThinking")));

  private Embabel() {}

  private static HookPoint prompt(String type, String method) {
    return observer(type, method, "(", "EmbabelPromptHook");
  }
}

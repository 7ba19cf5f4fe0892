package deliberate.internal.agent;

import deliberate.internal.agent.weave.UnhookedFrameworks.Entry;
import java.util.ArrayList;
import java.util.List;

/**
 * The agent frameworks and model clients, and the APIs of hooked SDKs, that we know of and do not
 * hook.
 */
final class KnownUnhooked {
  private static final String CLAUDE = "com.anthropic.services.";
  private static final String OPENAI = "com.openai.services.";

  private static final List<Entry> SINGLE =
      List.of(
          framework("Semantic Kernel", "com.microsoft.semantickernel.Kernel", "invoke"),
          framework(
              "Semantic Kernel",
              "com.microsoft.semantickernel.aiservices.openai.chatcompletion.OpenAIChatCompletion",
              "getChatMessageContents",
              "getStreamingChat"),
          framework(
              "Spring AI Alibaba", "com.alibaba.cloud.ai.graph.agent.node.AgentLlmNode", "apply"),
          framework("AgentScope", "io.agentscope.core.agent.AgentBase", "call", "stream"),
          framework("AgentScope", "io.agentscope.core.model.ChatModelBase", "stream"),
          framework("Solon AI", "org.noear.solon.ai.chat.ChatRequestDescDefault", "call", "stream"),
          framework("Agents-Flex", "com.agentsflex.core.model.chat.BaseChatModel", "chat"),
          framework("Ollama4j", "io.github.ollama4j.Ollama", "chat", "generate"),
          framework(
              "simple-openai",
              "io.github.sashirestela.openai.common.function.FunctionExecutor",
              "getToolFunctions",
              "execute"),
          client(
              "The Azure OpenAI client", "com.azure.ai.openai.OpenAIClient", "getChatCompletions"),
          client(
              "The Azure OpenAI client",
              "com.azure.ai.openai.OpenAIAsyncClient",
              "getChatCompletions"),
          client(
              "The Vertex AI client",
              "com.google.cloud.vertexai.generativeai.GenerativeModel",
              "generateContent"),
          client(
              "The DashScope client",
              "com.alibaba.dashscope.aigc.generation.Generation",
              "call",
              "streamCall"),
          client(
              "The Bedrock Agents client",
              "software.amazon.awssdk.services.bedrockagentruntime.DefaultBedrockAgentRuntimeAsyncClient",
              "invokeAgent",
              "invokeInlineAgent"),
          client("Gemini's Live API", "com.google.genai.AsyncLive", "connect"),
          client("Gemini's Batch API", "com.google.genai.Batches", "createBatchJobParameters"),
          client("Gemini's Interactions API", "com.google.genai.gaos.Interactions", "create"),
          client("Gemini's Interactions API", "com.google.genai.gaos.AsyncInteractions", "create"),
          client(
              "OpenAI's WebSocket API",
              "com.openai.client.okhttp.OkHttpClient",
              "connectWebSocket"));

  static final List<Entry> ALL = withServices();

  private KnownUnhooked() {}

  private static List<Entry> withServices() {
    List<Entry> all = new ArrayList<>(SINGLE);
    service(all, "Anthropic's Message Batches API", CLAUDE, "messages.Batch", "create");
    service(all, "Anthropic's Message Batches API", CLAUDE, "beta.messages.Batch", "create");
    service(all, "Anthropic's Managed Agents API", CLAUDE, "beta.Session", "create");
    service(all, "Anthropic's Managed Agents API", CLAUDE, "beta.sessions.Event", "send", "stream");
    service(
        all,
        "Anthropic's Managed Agents API",
        CLAUDE,
        "beta.bedrock.sessions.BedrockEvent",
        "send",
        "stream");
    service(all, "OpenAI's Batch API", OPENAI, "Batch", "create");
    service(all, "OpenAI's Assistants API", OPENAI, "beta.Thread", "createAndRun");
    service(
        all, "OpenAI's Assistants API", OPENAI, "beta.threads.Run", "create", "submitToolOutputs");
    service(all, "OpenAI's Realtime API", OPENAI, "realtime.Call", "accept");
    return List.copyOf(all);
  }

  /** A service of Anthropic's or OpenAI's SDK, in the two classes that send all its requests. */
  private static void service(
      List<Entry> all, String name, String sdk, String service, String... methods) {
    all.add(client(name, sdk + "blocking." + service + "ServiceImpl$WithRawResponseImpl", methods));
    all.add(
        client(name, sdk + "async." + service + "ServiceAsyncImpl$WithRawResponseImpl", methods));
  }

  /** It runs tools by itself, so it is named as soon as it loads. */
  private static Entry framework(String name, String className, String... methods) {
    return new Entry(name, className, List.of(methods), false);
  }

  /** It is named when something other than a hooked framework asks a model through it. */
  private static Entry client(String name, String className, String... methods) {
    return new Entry(name, className, List.of(methods), true);
  }
}

package deliberate.internal.agent;

import deliberate.internal.agent.weave.UnhookedFrameworks.Entry;
import java.util.List;

/** The agent frameworks and model clients that we know of and do not hook. */
final class KnownUnhooked {
  static final List<Entry> ALL =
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
              "invokeInlineAgent"));

  private KnownUnhooked() {}

  /** It runs tools by itself, so it is named as soon as it loads. */
  private static Entry framework(String name, String className, String... methods) {
    return new Entry(name, className, List.of(methods), false);
  }

  /** It is named when something other than a hooked framework asks a model through it. */
  private static Entry client(String name, String className, String... methods) {
    return new Entry(name, className, List.of(methods), true);
  }
}

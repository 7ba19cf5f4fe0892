package host.coverage;

import com.azure.ai.openai.OpenAIClientBuilder;
import com.azure.ai.openai.models.ChatCompletionsOptions;
import com.azure.ai.openai.models.ChatRequestUserMessage;
import com.azure.core.http.HttpPipelineBuilder;
import com.microsoft.semantickernel.Kernel;
import com.microsoft.semantickernel.aiservices.openai.chatcompletion.OpenAIChatCompletion;
import com.microsoft.semantickernel.orchestration.InvocationContext;
import com.microsoft.semantickernel.orchestration.ToolCallBehavior;
import com.microsoft.semantickernel.plugin.KernelPluginFactory;
import com.microsoft.semantickernel.semanticfunctions.annotations.DefineKernelFunction;
import com.microsoft.semantickernel.semanticfunctions.annotations.KernelFunctionParameter;
import com.microsoft.semantickernel.services.chatcompletion.ChatHistory;
import deliberate.internal.harness.Shop;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import java.util.List;

/** Applications on Semantic Kernel, on Azure's client, and on an old LangChain4j. */
public final class UnhookedHost {
  public interface Assistant {
    String chat(String message);
  }

  public static class Tools {
    @Tool("Wipes something")
    @DefineKernelFunction(name = "wipe", description = "Wipes something")
    public String wipe(@KernelFunctionParameter(name = "target") String target) {
      return Shop.wipe(target);
    }
  }

  private UnhookedHost() {}

  public static void main(String[] args) {
    Shop.serve(
        args,
        (url, variant, message) ->
            switch (variant) {
              case "kernel" -> kernel(url, message);
              case "client" -> client(url, message);
              default -> oldLangChain4j(url, message);
            });
  }

  private static String kernel(String url, String message) {
    var model =
        OpenAIChatCompletion.builder()
            .withModelId("any")
            .withOpenAIAsyncClient(azure(url).buildAsyncClient())
            .build();
    Kernel kernel =
        Kernel.builder()
            .withPlugin(KernelPluginFactory.createFromObject(new Tools(), "shop"))
            .build();
    var context =
        InvocationContext.builder()
            .withToolCallBehavior(ToolCallBehavior.allowAllKernelFunctions(true))
            .build();
    var answer =
        model
            .getChatMessageContentsAsync(new ChatHistory().addUserMessage(message), kernel, context)
            .block();
    return answer.get(answer.size() - 1).getContent();
  }

  private static String client(String url, String message) {
    var request = new ChatCompletionsOptions(List.of(new ChatRequestUserMessage(message)));
    return azure(url).buildClient().getChatCompletions("any", request).getId();
  }

  private static OpenAIClientBuilder azure(String url) {
    return new OpenAIClientBuilder().endpoint(url).pipeline(new HttpPipelineBuilder().build());
  }

  private static String oldLangChain4j(String url, String message) {
    return AiServices.builder(Assistant.class)
        .chatModel(OpenAiChatModel.builder().baseUrl(url).apiKey("none").modelName("any").build())
        .tools(new Tools())
        .build()
        .chat(message);
  }
}

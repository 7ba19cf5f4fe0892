package host.langchain4j;

import deliberate.internal.harness.Library;
import deliberate.internal.harness.Shop;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageDeserializer;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.rag.AugmentationRequest;
import dev.langchain4j.rag.AugmentationResult;
import dev.langchain4j.rag.DefaultRetrievalAugmentor;
import dev.langchain4j.rag.RetrievalAugmentor;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.rag.query.Metadata;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A LangChain4j application that answers from documents. */
public final class LibraryHost implements Library {
  private final ChatMemoryStore store = new InMemoryChatMemoryStore();

  public interface Assistant {
    String chat(@MemoryId String id, @dev.langchain4j.service.UserMessage String message);

    TokenStream stream(@MemoryId String id, @dev.langchain4j.service.UserMessage String message);
  }

  public interface AsyncAssistant {
    CompletableFuture<String> chat(String message);
  }

  /** Retrieves on another thread, in the releases that have {@code augmentAsync}. */
  public record Elsewhere(ContentRetriever retriever) implements RetrievalAugmentor {
    @Override
    public AugmentationResult augment(AugmentationRequest request) {
      return DefaultRetrievalAugmentor.builder()
          .contentRetriever(retriever)
          .build()
          .augment(request);
    }

    @SuppressWarnings("MissingOverride") // also compiled against 1.11
    public CompletableFuture<AugmentationResult> augmentAsync(AugmentationRequest request) {
      return CompletableFuture.supplyAsync(() -> augment(request));
    }
  }

  public static void main(String[] args) {
    Shop.serve(args, new LibraryHost()::chat);
  }

  /** Given the object, the framework would list its methods in an order that varies by JVM. */
  private static Map<ToolSpecification, ToolExecutor> inFixedOrder() {
    Map<ToolSpecification, ToolExecutor> tools = new LinkedHashMap<>();
    for (ToolSpecification tool : ShopHost.SPECIFICATIONS) {
      ToolExecutionRequest named = ToolExecutionRequest.builder().name(tool.name()).build();
      tools.put(tool, new DefaultToolExecutor(new ShopTools(), named));
    }
    return tools;
  }

  @Override
  public String ask(Question question) {
    Map<String, String> headers = Map.of("X-Script", question.script());
    ChatModel model =
        OpenAiChatModel.builder()
            .baseUrl(question.url())
            .modelName("asked-for")
            .customHeaders(headers)
            .build();
    ContentRetriever retriever = query -> question.found().stream().map(Content::from).toList();
    if (question.variant().equals("hand-written")) {
      return byHand(model, retriever, UserMessage.from(question.text()));
    }
    if (question.variant().equals("async")) {
      return AiServices.builder(AsyncAssistant.class)
          .chatModel(model)
          .tools(inFixedOrder())
          .retrievalAugmentor(new Elsewhere(retriever))
          .build()
          .chat(question.text())
          .join();
    }
    AiServices<Assistant> service =
        AiServices.builder(Assistant.class)
            .chatModel(model)
            .streamingChatModel(
                OpenAiStreamingChatModel.builder()
                    .baseUrl(question.url())
                    .modelName("asked-for")
                    .customHeaders(headers)
                    .build())
            .chatMemoryProvider(
                id ->
                    MessageWindowChatMemory.builder()
                        .id(id.equals("default") ? question.script() : id)
                        .maxMessages(100)
                        .chatMemoryStore(store)
                        .build())
            .toolProvider(request -> new ToolProviderResult(ShopHost.lambdas()));
    if (question.found() != null && question.variant().equals("own-augmentor")) {
      service.retrievalAugmentor(
          request ->
              new AugmentationResult(
                  UserMessage.from(question.found() + "\n" + question.text()), List.of()));
    } else if (question.found() != null) {
      service.contentRetriever(retriever);
    }
    String id = question.conversation() == null ? "default" : question.conversation();
    return question.variant().equals("streaming")
        ? ShopHost.await(service.build().stream(id, question.text()))
        : service.build().chat(id, question.text());
  }

  private static String byHand(ChatModel model, ContentRetriever retriever, UserMessage typed) {
    Metadata metadata =
        Metadata.builder()
            .chatMessage(typed)
            .invocationContext(InvocationContext.builder().build())
            .build();
    List<ChatMessage> messages = new ArrayList<>();
    messages.add(
        DefaultRetrievalAugmentor.builder()
            .contentRetriever(retriever)
            .build()
            .augment(new AugmentationRequest(typed, metadata))
            .chatMessage());
    return ShopHost.loop(messages, model::chat, ShopHost::byExecutor);
  }

  @Override
  public void copyMemory(String from, String to) {
    String json = ChatMessageSerializer.messagesToJson(store.getMessages(from));
    store.updateMessages(to, ChatMessageDeserializer.messagesFromJson(json));
  }
}

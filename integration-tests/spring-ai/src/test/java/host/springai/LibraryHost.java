package host.springai;

import deliberate.internal.harness.Library;
import deliberate.internal.harness.Shop;
import java.util.List;
import java.util.Map;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.vectorstore.QuestionAnswerAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.document.Document;
import org.springframework.ai.rag.advisor.RetrievalAugmentationAdvisor;
import org.springframework.ai.rag.generation.augmentation.ContextualQueryAugmenter;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.ai.vectorstore.filter.Filter;

/** A Spring AI application that answers from documents. */
@SuppressWarnings("removal") // chat memory is the one kind that every release has
public final class LibraryHost implements Library {
  private static final List<ToolCallback> TOOLS = ShopTools.methods(new ShopTools());

  private final ChatMemory memory = MessageWindowChatMemory.builder().build();

  public static void main(String[] args) {
    Shop.serve(args, new LibraryHost()::chat);
  }

  @Override
  public String ask(Question question) {
    var remembering = MessageChatMemoryAdvisor.builder(memory);
    if (question.conversation() != null) {
      // After retrieval, so that it stores the augmented message. By default it comes before.
      remembering.order(1);
    }
    String id = question.conversation() == null ? "default" : question.conversation();
    ChatClient.ChatClientRequestSpec request =
        ShopHost.client(question.url())
            .prompt(
                new Prompt(
                    question.text(),
                    Release.CURRENT.options(TOOLS, Map.of("X-Script", question.script()), false)))
            .advisors(remembering.build())
            .advisors(advisors -> advisors.param(ChatMemory.CONVERSATION_ID, id));
    if (question.found() != null) {
      request = request.advisors(retrieval(question));
    }
    String answer =
        question.variant().startsWith("streaming")
            ? ShopHost.whole(request.stream().content())
            : request.call().content();
    if (question.text().equals(question.script())) {
      memory.clear(id);
    }
    return answer;
  }

  private static Advisor retrieval(Question question) {
    List<Document> found = question.found().stream().map(Document::new).toList();
    if (question.variant().endsWith("question-answer")) {
      return QuestionAnswerAdvisor.builder(new Shelf(found)).build();
    }
    return RetrievalAugmentationAdvisor.builder()
        .documentRetriever(query -> found)
        .documentPostProcessors(
            (query, documents) -> {
              if (question.variant().startsWith("ranked")) {
                ShopHost.client(question.url()).prompt("Rank: " + INVOICE).call().content();
              }
              return documents;
            })
        .queryAugmenter(ContextualQueryAugmenter.builder().allowEmptyContext(true).build())
        .build();
  }

  @Override
  public void copyMemory(String from, String to) {
    List<Message> copies =
        memory.get(from).stream()
            .map(message -> message instanceof UserMessage user ? user.copy() : message)
            .toList();
    memory.clear(to);
    memory.add(to, copies);
  }

  /** Finds the same documents for every query. */
  private record Shelf(List<Document> documents) implements VectorStore {
    @Override
    public List<Document> similaritySearch(SearchRequest request) {
      return documents;
    }

    @Override
    public void add(List<Document> more) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void delete(List<String> ids) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void delete(Filter.Expression filter) {
      throw new UnsupportedOperationException();
    }
  }
}

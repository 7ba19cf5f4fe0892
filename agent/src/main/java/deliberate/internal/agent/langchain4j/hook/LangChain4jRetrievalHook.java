package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.rag.query.Metadata;
import java.util.List;

/**
 * Tells the user's words from the documents that are spliced into them. An AI service builds a
 * query's {@link Metadata} just before it calls its augmentor, whatever class that is.
 */
public record LangChain4jRetrievalHook(AdapterServices services) implements Hook {
  /** What the user wrote of a message that met retrieval, while a chat memory keeps that object. */
  static final WeakIdentityMap<UserMessage, String> WORDS = new WeakIdentityMap<>();

  @Override
  public void enter(HookedCall hooked) {
    hooked.observeResult(Metadata.class, this::begin);
  }

  private void begin(Metadata metadata) {
    ServiceInvocation service = ServiceInvocation.of(metadata.invocationContext());
    // A tool may search in its service's context, with a query that the model wrote.
    if (service != null
        && metadata.chatMessage() instanceof UserMessage user
        && LangChain4jMessages.text(user).equals(service.asked)) {
      WORDS.put(user, service.asked);
      services.memory().told(service.invocation.scope(), service.asked);
      service.invocation.learn(scope -> scope.withRetrieval(true));
    }
  }

  /** A service may rebuild the augmented message before it sends it and puts it in its memory. */
  static void noteSent(ServiceInvocation service, List<ChatMessage> messages) {
    if (service.invocation.scope().retrieves()
        && messages.get(messages.size() - 1) instanceof UserMessage sent) {
      WORDS.put(sent, service.asked);
    }
  }

  static String ownWords(UserMessage message) {
    String words = WORDS.get(message);
    return words != null ? words : LangChain4jMessages.text(message);
  }

  /** For a hand-written loop, which calls the augmentor itself. */
  public record Injection(AdapterServices services) implements Hook {

    @Override
    public void enter(HookedCall hooked) {
      UserMessage original = hooked.find(UserMessage.class);
      if (original != null) {
        hooked.observeResult(UserMessage.class, sent -> WORDS.put(sent, ownWords(original)));
      }
    }
  }
}

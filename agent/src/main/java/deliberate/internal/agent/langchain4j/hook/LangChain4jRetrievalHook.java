package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.engine.Engine;
import deliberate.internal.policy.ConversationEvent;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.rag.query.Metadata;
import java.util.List;

/**
 * Tells the user's words from the documents that are spliced into them. An AI service builds a
 * query's {@link Metadata} just before it calls its augmentor, whatever class that is.
 */
public final class LangChain4jRetrievalHook implements Hook {
  /** What the user wrote of a message that met retrieval, while a chat memory keeps that object. */
  static final WeakIdentityMap<UserMessage, String> WORDS = new WeakIdentityMap<>();

  private final Engine engine;

  public LangChain4jRetrievalHook(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(HookedCall join) {
    join.onReturn(
        result -> {
          if (result instanceof Metadata metadata) {
            begin(metadata);
          }
          return result;
        });
  }

  private void begin(Metadata metadata) {
    ServiceInvocation dialogue = ServiceInvocation.of(metadata.invocationContext());
    // A tool may search in its service's context, with a query that the model wrote.
    if (dialogue != null
        && metadata.chatMessage() instanceof UserMessage user
        && LangChain4jMessages.text(user).equals(dialogue.asked)) {
      WORDS.put(user, dialogue.asked);
      engine
          .memory()
          .remember(dialogue.invocation.scope(), new ConversationEvent.Told(dialogue.asked));
      dialogue.invocation.learn(scope -> scope.withRetrieval(true));
    }
  }

  /** A service may rebuild the augmented message before it sends it and puts it in its memory. */
  static void noteSent(ServiceInvocation dialogue, List<ChatMessage> messages) {
    if (dialogue.invocation.scope().retrieves()
        && messages.get(messages.size() - 1) instanceof UserMessage sent) {
      WORDS.put(sent, dialogue.asked);
    }
  }

  static String ownWords(UserMessage message) {
    String words = WORDS.get(message);
    return words != null ? words : LangChain4jMessages.text(message);
  }

  /** For a hand-written loop, which calls the augmentor itself. */
  public static final class Injection implements Hook {
    public Injection(Engine engine) {}

    @Override
    public void enter(HookedCall join) {
      UserMessage original = join.find(UserMessage.class);
      join.onReturn(
          result -> {
            if (original != null && result instanceof UserMessage augmented) {
              WORDS.put(augmented, ownWords(original));
            }
            return result;
          });
    }
  }
}

package deliberate.internal.history;

import deliberate.internal.activepolicy.ActivePolicy;
import deliberate.internal.call.Call;
import deliberate.internal.origin.ConversationTexts;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.policy.ConversationHistory;
import deliberate.internal.policy.Policy;
import deliberate.internal.policy.PolicyInput;
import deliberate.internal.run.CallScope;
import deliberate.internal.store.StoreException;
import deliberate.internal.thread.BackgroundTasks;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the rules remember of each conversation, or of the run where there is none. A conversation's
 * events are in the store; what is here is a cache, brought up to date when a rule reads it.
 */
public final class ConversationMemory {
  private static final int MAX_CACHED = 1_000;
  private static final int MAX_STRANDED = 10_000;

  private final ActivePolicy policy;
  private final Function<String, StoredHistory> histories;
  private final BackgroundTasks background;
  private final Map<String, Conversation> cached = new LinkedHashMap<>(16, 0.75f, true);

  /** Those with events that an outage has kept from the store. They are never evicted. */
  private final Map<String, Conversation> stranded = new HashMap<>();

  private boolean retrying;
  private volatile boolean lostSome;

  public ConversationMemory(
      ActivePolicy policy, Function<String, StoredHistory> histories, BackgroundTasks background) {
    this.policy = policy;
    this.histories = histories;
    this.background = background;
  }

  /** A call, with the past that these rules may ask about. */
  public PolicyInput input(Policy rules, Call call, CallScope scope, Instant now) {
    ConversationHistory history = of(scope, rules);
    ConversationHistory texts = scope.inside() == null ? history : of(scope.outermost(), rules);
    return new PolicyInput(
        call.tool(),
        call.serverName(),
        Objects.requireNonNullElse(scope.agent(), ""),
        call.judged(),
        scope.principal(),
        now,
        history,
        texts);
  }

  private ConversationHistory of(CallScope scope, Policy rules) {
    String key = rules.readsPast() ? scope.conversationKey() : null;
    return key == null ? scope.run().history() : conversation(key).history;
  }

  /** Keeps an event if a rule may ask about it. A model hook passes every message that it sees. */
  public void remember(CallScope scope, ConversationEvent event) {
    if (!policy.get().rules().remembers(event)) {
      return;
    }
    if (!(event instanceof ConversationEvent.Told told)) {
      add(event instanceof ConversationEvent.Called ? scope : scope.outermost(), event, null);
    } else if (scope.retrieves()) {
      var documents = new ConversationEvent.Returned(ConversationTexts.RETRIEVAL, told.text());
      add(scope.outermost(), documents, told.text());
    } else if (scope.hearsUser()) {
      // A sub-agent's prompt was written by a model, which may have copied it from anywhere.
      add(scope, told, told.text());
    }
  }

  /** A model is shown this message of the user's or the system's. */
  public void told(CallScope scope, String text) {
    remember(scope, new ConversationEvent.Told(text));
  }

  /** A model or the application is given this result. Some messages do not name their tool. */
  public void returned(CallScope scope, @Nullable String tool, String text) {
    remember(scope, new ConversationEvent.Returned(tool == null ? "" : tool, text));
  }

  /** {@code message} is the text of an event that a later request may show again. */
  private void add(CallScope scope, ConversationEvent event, @Nullable String message) {
    String key = scope.conversationKey();
    if (key == null) {
      scope.run().remember(event);
    } else if (message == null) {
      conversation(key).add(event, scope);
    } else {
      conversation(key).addMessage(message, event, scope);
    }
  }

  private synchronized Conversation conversation(String key) {
    Conversation found = stranded.getOrDefault(key, cached.get(key));
    if (found == null) {
      found = new Conversation(key);
      cached.put(key, found);
      if (cached.size() > MAX_CACHED) {
        cached.remove(cached.keySet().iterator().next());
      }
    }
    return found;
  }

  private synchronized void strand(Conversation conversation) {
    if (stranded.size() < MAX_STRANDED || stranded.containsKey(conversation.key)) {
      stranded.put(conversation.key, conversation);
    } else {
      lostSome = true;
    }
    if (!retrying) {
      background.repeat("store conversations' history", 500, 0, this::storeStranded);
      retrying = true;
    }
  }

  private void storeStranded() {
    List<Conversation> waiting;
    synchronized (this) {
      waiting = List.copyOf(stranded.values());
    }
    for (Conversation conversation : waiting) {
      synchronized (conversation.history) {
        conversation.stored.flush();
        synchronized (this) {
          stranded.remove(conversation.key);
        }
      }
    }
  }

  /** Guarded by the monitor of its {@code history}, which holds it while a rule reads. */
  private final class Conversation implements Consumer<ConversationHistory> {
    private final String key;
    private final StoredHistory stored;
    private final ConversationHistory history = new ConversationHistory(this);

    Conversation(String key) {
      this.key = key;
      stored = histories.apply(key);
    }

    /** Another process may have seen the message first, and know whose it is. */
    void addMessage(String text, ConversationEvent event, CallScope scope) {
      synchronized (history) {
        if (!history.hasMessage(text)) {
          catchUpIfPossible();
          add(event, scope);
        }
      }
    }

    void add(ConversationEvent event, CallScope scope) {
      synchronized (history) {
        if (event instanceof ConversationEvent.Called) {
          catchUpIfPossible();
        }
        if (history.add(event) || event instanceof ConversationEvent.Called) {
          try {
            stored.add(event, scope.conversation(), scope.principal());
          } catch (StoreException outage) {
            strand(this);
          }
        }
      }
    }

    @Override
    public void accept(ConversationHistory aboutToBeRead) {
      if (lostSome) {
        throw new StoreException(
            "more history than fits in memory was kept from the store; restart this process");
      }
      stored.catchUp(aboutToBeRead::add);
    }

    /** So that events stay in the order that they happened, whichever replica saw them. */
    private void catchUpIfPossible() {
      try {
        accept(history);
      } catch (StoreException outage) {
        // The rule that next reads the history reports it.
      }
    }
  }
}

package deliberate.internal.policy;

import deliberate.internal.condition.Expression;
import deliberate.internal.condition.UndecidableException;
import deliberate.internal.origin.ConversationTexts;
import deliberate.internal.origin.SourcedText;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the rules remember of one conversation. It is bounded; past a bound, the rules that need
 * what was dropped deny. Safe for many threads.
 */
public final class ConversationHistory {
  private @Nullable HistoryValues history;
  private @Nullable ConversationTexts origins;
  private @Nullable ScratchFiles scratch;

  /**
   * A model's request repeats earlier messages, so text that is here already is not added again.
   */
  public void add(ConversationEvent event) {
    add(event, event.sourcedText());
  }

  /** The same, for a caller that has the event's text already. */
  public synchronized void add(ConversationEvent event, @Nullable SourcedText text) {
    if (text != null) {
      origins().add(text);
    } else if (event instanceof ConversationEvent.Called call) {
      if (history == null) {
        history = new HistoryValues();
      }
      if (origins != null && (call.status().equals("success") || call.status().equals("failure"))) {
        origins.ran(call.tool(), call.args());
      }
      if (origins != null && call.status().equals("success")) {
        origins.succeeded(call.tool(), call.serverName(), call.args());
      } else if (origins != null && call.status().equals("blocked")) {
        origins.refused(call.tool());
      }
      history.add(call);
    } else if (event instanceof ConversationEvent.Wrote wrote) {
      scratch = scratch == null ? new ScratchFiles() : scratch;
      scratch.add(wrote.files());
    } else {
      origins().overflow();
    }
  }

  /** See {@link ConversationTexts#has}. */
  public synchronized boolean has(long fingerprint) {
    return origins().has(fingerprint);
  }

  /** See {@link ConversationTexts#addedInParts}. */
  public synchronized void addedInParts(long fingerprint) {
    origins().addedInParts(fingerprint);
  }

  /** Lets go of the texts. Each search then has {@code replay} hand over all events again. */
  public synchronized void readTextsFrom(Consumer<Consumer<ConversationEvent>> replay) {
    origins()
        .readFrom(
            search ->
                replay.accept(event -> Optional.ofNullable(event.sourcedText()).ifPresent(search)));
  }

  public synchronized void clear() {
    history = null;
    origins = null;
    scratch = null;
  }

  /** Whether it has let go of its calls, so that rules which read them deny. */
  public synchronized boolean hasTooManyCalls() {
    return history != null && history.overflowed();
  }

  /** The most heap that it takes. */
  public synchronized long bytes() {
    return (history == null ? 0 : history.bytes())
        + (origins == null ? 0 : origins.bytes())
        + (scratch == null ? 0 : scratch.bytes());
  }

  synchronized boolean hasMade(String path) {
    return scratch != null && scratch.has(path);
  }

  synchronized List<Object> calls() {
    return history == null ? List.of() : history.calls();
  }

  synchronized @Nullable List<Object> withServerNames(List<Object> seen, Expression asking) {
    return history == null || !history.hasServerNames()
        ? null
        : history.withServerNames(seen, asking.toolNameTests());
  }

  synchronized <T extends @Nullable Object> T ask(Function<ConversationTexts, T> question) {
    if (origins().overflowed()) {
      throw new UndecidableException(
          "the conversation has too much text to trace values in; start a new one");
    }
    return question.apply(origins());
  }

  private ConversationTexts origins() {
    if (origins == null) {
      origins = new ConversationTexts();
    }
    return origins;
  }
}

package deliberate.internal.policy;

import deliberate.internal.condition.Expression;
import deliberate.internal.condition.UndecidableException;
import deliberate.internal.origin.ConversationTexts;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the rules remember of one conversation. It is bounded; past a bound, the rules that need
 * what was dropped deny. Safe for many threads.
 */
public final class ConversationHistory {
  private final @Nullable Consumer<ConversationHistory> catchUp;
  private @Nullable HistoryValues history;
  private @Nullable ConversationTexts origins;

  public ConversationHistory() {
    catchUp = null;
  }

  /**
   * A past that others add to elsewhere. {@code catchUp} is run, under this object's monitor,
   * before a rule reads; if it throws {@link UncheckedIOException}, that rule denies.
   */
  public ConversationHistory(Consumer<ConversationHistory> catchUp) {
    this.catchUp = catchUp;
  }

  /**
   * Adds an event, and says whether it was new: a model's request repeats earlier messages, and
   * text that is already here is not added again.
   */
  public synchronized boolean add(ConversationEvent event) {
    if (event instanceof ConversationEvent.Called call) {
      if (history == null) {
        history = new HistoryValues();
      }
      if (origins != null && call.status().equals("success")) {
        origins.used(call.args());
      }
      return history.add(call);
    }
    return event instanceof ConversationEvent.Returned result
        ? origins().returned(result.tool(), result.text())
        : origins().told(((ConversationEvent.Told) event).text());
  }

  /** Whether the text of a user or system message has been added. */
  public synchronized boolean hasMessage(String text) {
    return origins().hasMessage(text);
  }

  synchronized List<Object> history() {
    catchUp();
    return history == null ? List.of() : history.calls();
  }

  /** What {@link #history} gave, under the servers' names that an expression needs, if any. */
  synchronized @Nullable List<Object> withServerNames(List<Object> seen, Expression asking) {
    return history == null || !history.hasServerNames()
        ? null
        : history.withServerNames(seen, asking.toolNameTests());
  }

  synchronized <T extends @Nullable Object> T ask(Function<ConversationTexts, T> question) {
    catchUp();
    if (origins().overflowed()) {
      throw new UndecidableException(
          "the conversation has too much text to trace values in; start a new one");
    }
    return question.apply(origins());
  }

  private void catchUp() {
    try {
      if (catchUp != null) {
        catchUp.accept(this);
      }
    } catch (UncheckedIOException e) {
      throw new UndecidableException(String.valueOf(e.getMessage()));
    }
  }

  private ConversationTexts origins() {
    if (origins == null) {
      origins = new ConversationTexts();
    }
    return origins;
  }
}

package deliberate.internal.policy;

import deliberate.internal.origin.Origins;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the rules remember of one conversation. It is bounded; past a bound, the rules that need
 * what was dropped deny. Safe for many threads.
 */
public final class Past {
  private final @Nullable Consumer<Past> catchUp;
  private @Nullable History history;
  private @Nullable Origins origins;

  public Past() {
    catchUp = null;
  }

  /**
   * A past that others add to elsewhere. {@code catchUp} is run, under this object's monitor,
   * before a rule reads; if it throws {@link UncheckedIOException}, that rule denies.
   */
  public Past(Consumer<Past> catchUp) {
    this.catchUp = catchUp;
  }

  /**
   * Adds an event, and says whether it was new: a model's request repeats earlier messages, and
   * text that is already here is not added again.
   */
  public synchronized boolean add(Event event) {
    if (event instanceof Event.Called call) {
      if (history == null) {
        history = new History();
      }
      if (origins != null && call.status().equals("success")) {
        origins.used(call.args());
      }
      return history.add(call);
    }
    return event instanceof Event.Returned result
        ? origins().returned(result.tool(), result.text())
        : origins().told(((Event.Told) event).text());
  }

  /** Whether the text of a user or system message has been added. */
  public synchronized boolean hasMessage(String text) {
    return origins().hasMessage(text);
  }

  synchronized List<Object> history() {
    catchUp();
    return history == null ? List.of() : history.calls();
  }

  synchronized <T extends @Nullable Object> T ask(Function<Origins, T> question) {
    catchUp();
    if (origins().overflowed()) {
      throw new Undecidable(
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
      throw new Undecidable(String.valueOf(e.getMessage()));
    }
  }

  private Origins origins() {
    if (origins == null) {
      origins = new Origins();
    }
    return origins;
  }
}

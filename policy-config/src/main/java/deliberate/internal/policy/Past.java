package deliberate.internal.policy;

import java.util.List;

/** What the rules remember of one conversation. Safe for many threads. */
public final class Past {
  private final History history = new History();

  /**
   * Adds an event, and says whether it was new: a model's request repeats earlier messages, and
   * text that is already here is not added again.
   */
  public synchronized boolean add(Event event) {
    return event instanceof Event.Called call && history.add(call);
  }

  synchronized List<Object> history() {
    return history.calls();
  }
}

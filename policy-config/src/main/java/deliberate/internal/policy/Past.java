package deliberate.internal.policy;

import java.util.ArrayList;
import java.util.List;

/** What the rules remember of one conversation. Safe for many threads. */
public final class Past {
  private final List<Event> events = new ArrayList<>();

  /**
   * Adds an event, and says whether it was new: a model's request repeats earlier messages, and
   * text that is already here is not added again.
   */
  public synchronized boolean add(Event event) {
    return (event instanceof Event.Called || !events.contains(event)) && events.add(event);
  }
}

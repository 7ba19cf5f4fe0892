package deliberate.internal.run;

import deliberate.api.Principal;
import deliberate.internal.policy.Event;
import deliberate.internal.policy.Past;
import deliberate.internal.policy.Policy;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the rules remember of each conversation, or of the run where there is none. */
public final class Memory {
  private static final int MAX_CONVERSATIONS = 10_000;

  private final Policy policy;
  private final Past nothing = new Past();
  private final Map<List<@Nullable String>, Past> conversations =
      new LinkedHashMap<>(16, 0.75f, true);

  public Memory(Policy policy) {
    this.policy = policy;
  }

  public synchronized Past of(Scope scope) {
    return scope.conversation() == null
        ? scope.run().past()
        : conversations.getOrDefault(key(scope), nothing);
  }

  /** Keeps an event if a rule may ask about it. A model seam passes every message that it sees. */
  public void remember(Scope scope, Event event) {
    if (policy.remembers(event)) {
      writable(scope).add(event);
    }
  }

  private synchronized Past writable(Scope scope) {
    if (scope.conversation() == null) {
      return scope.run().past();
    }
    Past past = conversations.computeIfAbsent(key(scope), unused -> new Past());
    if (conversations.size() > MAX_CONVERSATIONS) {
      conversations.remove(conversations.keySet().iterator().next());
    }
    return past;
  }

  private static List<@Nullable String> key(Scope scope) {
    Principal principal = scope.principal();
    return Arrays.asList(principal == null ? null : principal.tenant(), scope.conversation());
  }
}

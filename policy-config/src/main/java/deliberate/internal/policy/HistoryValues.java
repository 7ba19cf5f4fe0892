package deliberate.internal.policy;

import deliberate.internal.condition.CelValues;
import deliberate.internal.condition.ToolNameTests;
import deliberate.internal.condition.UndecidableException;
import deliberate.internal.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A conversation's calls as CEL values. What does not fit becomes an error for rules that ask. */
final class HistoryValues {
  static final int MAX_CALLS = 10_000;
  static final int MAX_ARGUMENT_CHARS = 2 << 20;

  private Object[] calls = new Object[0];
  private final Map<String, Integer> unfinished = new HashMap<>();

  /** By position, for the calls whose tool has another name on its server. */
  private final Map<Integer, String> serverNames = new HashMap<>();

  private int size;
  private int argumentChars;
  private boolean overflowed;

  void add(ConversationEvent.Called call) {
    // A start is stored twice if the store's answer to the first was lost.
    Integer started =
        call.status().equals("unknown") ? unfinished.get(call.id()) : unfinished.remove(call.id());
    if (started != null) {
      Map<Object, Object> ended = new HashMap<>((Map<?, ?>) calls[started]);
      ended.put("status", call.status());
      calls[started] = Map.copyOf(ended);
      return;
    }
    if (size == MAX_CALLS) {
      overflowed = true;
      calls = new Object[0];
      unfinished.clear();
      serverNames.clear();
      argumentChars = 0;
      return;
    }
    if (size == calls.length) {
      calls = Arrays.copyOf(calls, Math.max(8, size * 2));
    }
    if (call.id() != null) {
      unfinished.put(call.id(), size);
    }
    if (call.serverName() != null) {
      serverNames.put(size, call.serverName());
    }
    calls[size++] = entry(call);
  }

  /** About the heap that it takes. Small values cost many times their text. */
  long bytes() {
    return 300L * calls.length + 10L * argumentChars;
  }

  /** A view that later calls do not lengthen, made without copying. */
  List<Object> calls() {
    if (overflowed) {
      throw new UndecidableException(
          "the conversation has more than " + MAX_CALLS + " calls; start a new one");
    }
    return Arrays.asList(calls).subList(0, size);
  }

  /** Those calls, with servers' names where the tests need them; null if they need none. */
  @Nullable List<Object> withServerNames(List<Object> seen, ToolNameTests tests) {
    List<Object> renamed = null;
    for (Map.Entry<Integer, String> name : serverNames.entrySet()) {
      int at = name.getKey();
      if (at < seen.size()
          && seen.get(at) instanceof Map<?, ?> call
          && tests.needsServerName(true, String.valueOf(call.get("tool")), name.getValue())) {
        Map<Object, Object> other = new HashMap<>(call);
        other.put("tool", name.getValue());
        renamed = renamed == null ? new ArrayList<>(seen) : renamed;
        renamed.set(at, other);
      }
    }
    return renamed;
  }

  boolean overflowed() {
    return overflowed;
  }

  boolean hasServerNames() {
    return !serverNames.isEmpty();
  }

  private Map<String, Object> entry(ConversationEvent.Called call) {
    Map<String, Object> withoutArguments = Map.of("tool", call.tool(), "status", call.status());
    try {
      Object args = CelValues.of(call.args());
      int chars = Json.write(call.args()).length();
      if (chars > MAX_ARGUMENT_CHARS - argumentChars) {
        return withoutArguments;
      }
      argumentChars += chars;
      return Map.of("tool", call.tool(), "status", call.status(), "args", args);
    } catch (UndecidableException e) {
      return withoutArguments;
    }
  }
}

package deliberate.internal.postgres;

import deliberate.internal.postgres.Database.Session;
import deliberate.internal.store.Transaction.Change;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Changes that are made only if some documents are as expected. The server's function takes the
 * same advisory locks as a transaction does, but never waits for one.
 *
 * @param expected a null value stands for an absent document
 */
record ConditionalChange(Map<String, @Nullable String> expected, Map<String, Change> changes) {
  private static final String MAKE = "SELECT * FROM deliberate_change_if(?, ?, ?, ?, ?)";
  private static final String MAKE_UNFLUSHED =
      MAKE + " WHERE (SELECT set_config('synchronous_commit', 'off', true)) = 'off'";
  private static final Database.Row<Outcome> OUTCOME = row -> Outcome.valueOf(row.getString(1));

  enum Outcome {
    MADE,
    STALE,
    LOCKED
  }

  static ConditionalChange always(Map<String, Change> changes) {
    return new ConditionalChange(new HashMap<>(), changes);
  }

  /** Tries each in turn, in one round trip. */
  static List<Outcome> send(Session session, List<ConditionalChange> batch) {
    return session.query(MAKE, OUTCOME, arguments(batch));
  }

  /** The same, and commits in that round trip too. */
  static List<Outcome> commit(
      Session session, List<ConditionalChange> batch, boolean waitsForDisk) {
    return session.queryAndCommit(waitsForDisk ? MAKE : MAKE_UNFLUSHED, OUTCOME, arguments(batch));
  }

  private static Object[] arguments(List<ConditionalChange> batch) {
    int count = 0;
    for (ConditionalChange change : batch) {
      count += change.expected.size() + change.changes.size() + 1;
    }
    Steps steps = new Steps(count);
    for (ConditionalChange change : batch) {
      String last = "";
      for (Map.Entry<String, @Nullable String> expected : change.expected.entrySet()) {
        last = expected.getKey();
        steps.add("expect", last, expected.getValue(), null);
      }
      // The server takes two steps as one if they are about the same document.
      Map<String, Change> rest = new LinkedHashMap<>(change.changes);
      Change ofLast = rest.remove(last);
      if (ofLast != null) {
        steps.add(last, ofLast);
      }
      rest.forEach(steps::add);
      steps.add("end", "/", null, null);
    }
    return new Object[] {steps.actions, steps.folders, steps.names, steps.texts, steps.times};
  }

  long chars() {
    long chars = 0;
    for (String value : expected.values()) {
      chars += value == null ? 0 : value.length();
    }
    for (Change change : changes.values()) {
      chars += change.value() == null ? 0 : change.value().length();
    }
    return chars;
  }

  /** The function's arguments. */
  private static final class Steps {
    final String[] actions;
    final String[] folders;
    final String[] names;
    final @Nullable String[] texts;
    final long[] times;
    private int next;

    Steps(int count) {
      actions = new String[count];
      folders = new String[count];
      names = new String[count];
      texts = new String[count];
      times = new long[count];
    }

    void add(String key, Change to) {
      add(to.value() == null ? "delete" : "put", key, to.value(), to.keepUntil());
    }

    void add(String action, String key, @Nullable String text, @Nullable Instant keepUntil) {
      actions[next] = action;
      folders[next] = LockedDocuments.folder(key);
      names[next] = LockedDocuments.name(key);
      texts[next] = text;
      times[next++] = keepUntil == null ? -1 : keepUntil.toEpochMilli();
    }
  }
}

package deliberate.internal.console.runs;

import deliberate.internal.check.RunReport;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs that a page found damaged, or mended again. Such an edit may have kept the file's size and
 * time, so the index cannot see it.
 */
final class EditedRuns {
  private static final int MAX_RUNS = 1_000;

  private final RunSource source;
  private final Set<String> noticed = new LinkedHashSet<>();

  /** Each such run's hash when it was last handed to the index, which is told once of an edit. */
  private final Map<String, String> indexed = new LinkedHashMap<>();

  EditedRuns(RunSource source) {
    this.source = source;
  }

  synchronized void checked(RunReport run) {
    if ((!run.valid() || indexed.containsKey(run.name())) && noticed.size() < MAX_RUNS) {
      noticed.add(run.name());
    }
  }

  /** The runs that the index should read again. */
  List<String> take() {
    List<String> changed = new ArrayList<>();
    for (String name : takeNoticed()) {
      try {
        if (isNew(name, RowReader.hash(source, name))) {
          changed.add(name);
        }
      } catch (IOException gone) {
        // The index notices that by itself.
      }
    }
    return changed;
  }

  private synchronized List<String> takeNoticed() {
    List<String> names = List.copyOf(noticed);
    noticed.clear();
    return names;
  }

  private synchronized boolean isNew(String name, String hash) {
    String before = indexed.put(name, hash);
    if (indexed.size() > MAX_RUNS) {
      indexed.remove(indexed.keySet().iterator().next());
    }
    return !hash.equals(before);
  }
}

package deliberate.internal.check;

import deliberate.internal.journal.Journal;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks stored runs one by one. A file that is no run, or cannot be read, hides no other. */
public final class StoredRunsCheck {
  private final RunSource source;
  private final List<RunSource.Stored> stored;
  private final Consumer<String> skipped;
  private int next;

  /** {@code skipped} gets a sentence for each file that is passed over. */
  public StoredRunsCheck(
      RunSource source, List<RunSource.Stored> stored, Consumer<String> skipped) {
    this.source = source;
    this.stored = stored;
    this.skipped = skipped;
  }

  /** The next run's report, or null after the last. */
  public @Nullable RunReport next() {
    while (next < stored.size()) {
      String name = stored.get(next++).name();
      try {
        RunReport report = name.endsWith(RunSource.SUFFIX) ? RunChecker.check(source, name) : null;
        if (report != null && !report.foreign()) {
          return report;
        }
        skipped.accept(name + ": skipped, since it is not a run file (UTF-8 records in a .jsonl)");
      } catch (IOException e) {
        skipped.accept(name + ": skipped, since it cannot be read: " + Journal.cause(e));
      }
    }
    return null;
  }
}

package deliberate.internal.check;

import deliberate.internal.journal.Journal;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks stored runs one by one. A file that is no run, or cannot be read, hides no other.
 *
 * @param skipped gets a sentence for each file that is passed over
 */
public record StoredRunsCheck(RunSource source, Iterator<String> names, Consumer<String> skipped) {
  /** The next run's report, or null after the last. */
  public @Nullable RunReport next() {
    while (names.hasNext()) {
      String name = names.next();
      try {
        RunReport report = name.endsWith(RunSource.SUFFIX) ? RunChecker.check(source, name) : null;
        if (report != null && !report.foreign()) {
          return report;
        }
        skipped.accept(name + ": skipped, since it is not a run file (UTF-8 records in a .jsonl)");
      } catch (NoSuchFileException prunedMeanwhile) {
        // It is no longer there to report on.
      } catch (IOException e) {
        skipped.accept(name + ": skipped, since it cannot be read: " + Journal.cause(e));
      }
    }
    return null;
  }
}

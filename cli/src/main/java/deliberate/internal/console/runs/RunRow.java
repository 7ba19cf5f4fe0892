package deliberate.internal.console.runs;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunIntegrity;
import deliberate.internal.check.RunReport;
import deliberate.internal.html.Templates;
import deliberate.internal.index.CallStatus;
import deliberate.internal.index.RunFilter;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A run in the list, with the one line of it that most deserves a look. Its text is cut short.
 *
 * @param link null for a file that is no run
 * @param fault what is wrong with the file, or empty
 */
public record RunRow(
    @Nullable String link,
    String tone,
    String badge,
    String title,
    String call,
    String why,
    String fault,
    String meta) {
  private record Pick(ParsedRecord line, long fork, int weight) {}

  /** Returns null if the filter takes no line of the run. */
  static @Nullable RunRow read(RunSource source, String name, RunFilter filter) {
    boolean all = filter.equals(RunFilter.NONE);
    try {
      Pick pick = pick(source, name, filter);
      if (pick == null && !all) {
        return null;
      }
      RunReport run = RunChecker.check(source, name);
      return run.foreign() ? skipped(name, "It holds no records.") : of(run, pick, all);
    } catch (NoSuchFileException e) {
      return all ? skipped(name, "It is not a .jsonl file of this folder's own.") : null;
    } catch (IOException e) {
      return skipped(name, "It cannot be read: " + e);
    }
  }

  private static @Nullable Pick pick(RunSource source, String name, RunFilter filter)
      throws IOException {
    Pick best = null;
    long forks = 0;
    try (RunReader reader = RunReader.full(source.open(name))) {
      for (ParsedRecord entry = reader.nextRecord(); entry != null; entry = reader.nextRecord()) {
        forks += entry.isFork() ? 1 : 0;
        int weight = weight(entry);
        // Of equals the latest is kept, so that a growing run shows its news.
        if ((best == null || weight >= best.weight()) && filter.takes(entry)) {
          best = new Pick(entry, forks, weight);
        }
      }
    }
    return best;
  }

  private static int weight(ParsedRecord line) {
    if (!line.isFork()) {
      return line.isSeal() ? 0 : 1;
    }
    return switch (RecordDescription.tone(line)) {
      case FINE -> 2;
      case UNKNOWN -> 3;
      case FAILED -> 4;
      case HELD -> 5;
      case STOPPED -> 6;
    };
  }

  private static RunRow of(RunReport run, @Nullable Pick pick, boolean unfiltered) {
    String link = "/replay/" + Templates.segment(run.name());
    String title = brief(run.task().isBlank() ? run.id() : run.task());
    String fault = run.valid() ? "" : brief(fault(run));
    if (pick == null || !pick.line().isFork()) {
      String event =
          pick == null || pick.line().isSeal() ? "" : RecordDescription.event(pick.line());
      String badge = event.isEmpty() ? "run" : "event";
      return new RunRow(link, "unknown", badge, title, brief(event), "", fault, meta(run));
    }
    ParsedRecord fork = pick.line();
    CallStatus result = CallStatus.of(fork);
    boolean plain = result == CallStatus.ALLOWED;
    return new RunRow(
        unfiltered ? link : link + "#fork-" + pick.fork(),
        plain ? RecordDescription.tone(fork).cssClass() : result.tone,
        plain ? fork.status() : result.word(),
        title,
        brief(call(fork)),
        brief(Objects.requireNonNullElse(RecordDescription.why(fork, run), "")),
        fault,
        meta(run));
  }

  private static String call(ParsedRecord fork) {
    return fork.has(RecordField.TOOL) && fork.has(RecordField.ARGUMENTS)
        ? fork.text(RecordField.TOOL) + " " + fork.text(RecordField.ARGUMENTS)
        : RecordDescription.call(fork);
  }

  private static String fault(RunReport run) {
    return run.integrity() == RunIntegrity.BROKEN
        ? RunIntegrity.BROKEN.sentence
        : "Fails validation: " + run.errors().get(0).located();
  }

  private static String meta(RunReport run) {
    List<String> parts = new ArrayList<>();
    run.counts().of(RunCounts.Topic.PRINCIPAL).names().stream()
        .limit(1)
        .forEach(user -> parts.add(VisibleText.clip(user, 24)));
    parts.add(count(run.counts().forks(), "fork"));
    if (run.counts().blocked() > 0) {
      parts.add(run.counts().blocked() + " stopped");
    }
    if (run.seal() == null) {
      parts.add("open");
    }
    return ReadableNumbers.time(run.counts().first()) + "\n" + String.join(" · ", parts);
  }

  private static RunRow skipped(String name, String why) {
    return new RunRow(null, "unknown", "skipped", brief(name), "", brief(why), "", "");
  }

  private static String brief(String text) {
    return VisibleText.clip(
        text.substring(0, Math.min(text.length(), 1_000)).replaceAll("\\s+", " "), 200);
  }
}

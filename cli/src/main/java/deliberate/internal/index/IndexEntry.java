package deliberate.internal.index;

import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import deliberate.internal.story.StoryLookup;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the index keeps of one run. */
final class IndexEntry {
  enum State {
    SEALED,
    OPEN,
    /** It cannot be read, or holds no records, so the index cannot rule it out. */
    UNREAD
  }

  final RunTerms terms = new RunTerms();
  final CallCounts calls = new CallCounts();
  private final Set<StatusFilter> statuses = EnumSet.noneOf(StatusFilter.class);
  State state = State.UNREAD;
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;

  /** Returns null if there is no such run. {@code bytes} are its own, if they are at hand. */
  static @Nullable IndexEntry read(RunSource source, String name, byte @Nullable [] bytes) {
    IndexEntry entry = new IndexEntry();
    if (!name.endsWith(RunSource.SUFFIX)) {
      return entry;
    }
    try (RunReader reader =
        RunReader.full(bytes == null ? source.open(name) : new ByteArrayInputStream(bytes))) {
      for (ParsedRecord line = reader.nextRecord(); line != null; line = reader.nextRecord()) {
        entry.add(line);
      }
    } catch (NoSuchFileException e) {
      return null;
    } catch (IOException e) {
      entry.state = State.UNREAD;
    }
    for (StatusFilter status : entry.statuses) {
      entry.terms.add(RunTerms.Field.STATUS, status.value).addText(status.words());
    }
    return entry;
  }

  long first() {
    return Math.min(first, last());
  }

  /** A file with no time in it counts from when it was noticed, so that the list shows it. */
  long last() {
    return last == Long.MIN_VALUE ? System.currentTimeMillis() : last;
  }

  private void add(ParsedRecord line) {
    state = line.isSeal() ? State.SEALED : State.OPEN;
    Instant time = line.time();
    if (time != null) {
      first = Math.min(first, ListPosition.millis(time));
      last = Math.max(last, ListPosition.millis(time));
    }
    terms.addText(RunFilter.searchedText(line));
    statuses.addAll(StatusFilter.possible(line));
    terms.add(RunTerms.Field.USER, line.text(RecordField.PRINCIPAL_ID));
    terms.add(RunTerms.Field.CONVERSATION, line.text(RecordField.CONVERSATION));
    StoryLookup.keys(line).forEach(key -> terms.add(RunTerms.Field.STORY, key));
    RunLabels.of(line).forEach(label -> terms.add(RunTerms.Field.LABEL, label));
    if (line.isFork()) {
      CallGroup group = CallGroup.of(line);
      terms.add(RunTerms.Field.TOOL, group.tool());
      group.rules().forEach(rule -> terms.add(RunTerms.Field.RULE, rule));
      calls.add(time, line.text(RecordField.PRINCIPAL_ID, ""), group);
    }
  }
}

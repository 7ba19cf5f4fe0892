package deliberate.internal.replay;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunReport;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunSource;
import deliberate.internal.story.CallStories;
import deliberate.internal.story.CallStory;
import deliberate.internal.story.StoryStep.Place;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The forks and events of one conversation, from all its runs, a page at a time in time order. */
public record ConversationLines(
    RunSource source, Collection<String> runs, BiPredicate<Place, ParsedRecord> belongs) {
  private static final int MAX_DAMAGED = 20;
  private static final int MAX_FOLLOWED = 10_000;

  /**
   * A line's place in the order.
   *
   * @param phase orders the runs' lines of one instant: a hold, its answer, and then what followed
   */
  public record Position(Instant time, int phase, String run, long line)
      implements Comparable<Position> {
    private static final Comparator<Position> ORDER =
        Comparator.comparing(Position::time)
            .thenComparingInt(Position::phase)
            .thenComparing(Position::run)
            .thenComparingLong(Position::line);

    /** Reads what {@link #text} gave; null for anything else. */
    public static @Nullable Position parse(String text) {
      String[] parts = text.split(",", 4);
      try {
        return parts.length < 4
            ? null
            : new Position(
                Instant.parse(parts[0]),
                Integer.parseInt(parts[1]),
                parts[3],
                Long.parseLong(parts[2]));
      } catch (DateTimeParseException | NumberFormatException e) {
        return null;
      }
    }

    public String text() {
      return time + "," + phase + "," + line + "," + run;
    }

    @Override
    public int compareTo(Position other) {
      return ORDER.compare(this, other);
    }
  }

  /** One fork or event. */
  public record Entry(Place place, RunLine line, ParsedRecord record) {
    /** Whether a new heading belongs above it: another run, agent or user than the one before. */
    public boolean startsPart(@Nullable Entry before) {
      return before == null
          || !before.place.run().equals(place.run())
          || !before.who().equals(who());
    }

    /** {@code agent billing · user ann}, or empty. */
    public String who() {
      List<String> parts = new ArrayList<>();
      if (record.has(RecordField.AGENT)) {
        parts.add("agent " + record.text(RecordField.AGENT));
      }
      if (record.isFork() && record.has(RecordField.PRINCIPAL_ID)) {
        parts.add("user " + record.text(RecordField.PRINCIPAL_ID));
      }
      return String.join(" · ", parts);
    }
  }

  /**
   * Some of the lines, and counts of the whole conversation.
   *
   * @param earlier how many lines come before these
   * @param damaged the first few of its runs that fail their check, by file name
   * @param next where the next page starts after, or null on the last
   */
  public record Page(
      List<Entry> entries,
      long earlier,
      long total,
      long runs,
      List<String> damaged,
      @Nullable Position next) {}

  /** The lines with this conversation's id, among runs that may hold some. */
  public static ConversationLines withId(RunSource source, Collection<String> runs, String id) {
    String wanted = id.strip();
    return new ConversationLines(
        source,
        runs,
        (place, line) ->
            line.has(RecordField.CONVERSATION)
                && line.text(RecordField.CONVERSATION, "").strip().equals(wanted));
  }

  /** For a run that names no conversation: its lines, and the rest of each held call's story. */
  public static ConversationLines around(RunSource source, String run, CallStories stories)
      throws IOException {
    Set<String> runs = new TreeSet<>(Set.of(run));
    Set<Place> steps = new HashSet<>();
    RunChecker.check(
        source,
        run,
        line -> {
          ParsedRecord entry = line.entry();
          CallStory story =
              entry == null || steps.size() >= MAX_FOLLOWED ? null : stories.of(run, entry);
          if (story != null) {
            story.steps().forEach(step -> steps.add(step.place()));
          }
        });
    steps.forEach(place -> runs.add(place.run()));
    return new ConversationLines(
        source, runs, (place, line) -> place.run().equals(run) || steps.contains(place));
  }

  /** Reads and checks each run once, and holds no more than a page of lines. */
  public Page page(@Nullable Position after, int size) throws IOException {
    PageReader reader = new PageReader(after, size);
    for (String run : runs) {
      if (run.endsWith(RunSource.SUFFIX)) {
        reader.read(run);
      }
    }
    return reader.page();
  }

  private final class PageReader implements Consumer<RunLine> {
    private final @Nullable Position after;
    private final int size;
    private final TreeMap<Position, Entry> kept = new TreeMap<>();
    private final List<String> damaged = new ArrayList<>();
    private long earlier;
    private long total;
    private long runsWithLines;
    private String run = "";
    private long forks;
    private @Nullable Position previous;

    PageReader(@Nullable Position after, int size) {
      this.after = after;
      this.size = size;
    }

    void read(String name) throws IOException {
      run = name;
      forks = 0;
      previous = null;
      long before = total;
      try {
        RunReport report = RunChecker.check(source, name, this);
        if (total > before) {
          runsWithLines++;
          if (!report.valid() && damaged.size() < MAX_DAMAGED) {
            damaged.add(name);
          }
        }
      } catch (NoSuchFileException prunedMeanwhile) {
        // It is no longer part of the conversation.
      }
    }

    @Override
    public void accept(RunLine line) {
      ParsedRecord record = line.entry();
      if (record == null || record.isSeal()) {
        return;
      }
      var place = new Place(run, line.number(), record.isFork() ? ++forks : 0);
      if (!belongs.test(place, record)) {
        return;
      }
      total++;
      Position position = position(record, line.number());
      previous = position;
      if (after != null && position.compareTo(after) <= 0) {
        earlier++;
        return;
      }
      kept.put(position, new Entry(place, line, record));
      if (kept.size() > size) {
        kept.pollLastEntry();
      }
    }

    private Position position(ParsedRecord record, long line) {
      Instant time = Objects.requireNonNullElse(record.time(), Instant.EPOCH);
      int own = !record.isFork() ? 1 : record.has(RecordField.APPROVER) ? 2 : 0;
      // Within a run, the lines of one instant keep their order.
      int least = previous != null && previous.time().equals(time) ? previous.phase() : 0;
      return new Position(time, Math.max(own, least), run, line);
    }

    Page page() {
      Position next = earlier + kept.size() < total ? kept.lastKey() : null;
      return new Page(List.copyOf(kept.values()), earlier, total, runsWithLines, damaged, next);
    }
  }
}

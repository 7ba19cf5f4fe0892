package deliberate.internal.cli.runs;

import deliberate.internal.check.RunSelection;
import deliberate.internal.cli.command.Progress;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.index.RunIndex;
import deliberate.internal.index.RunQuery;
import deliberate.internal.index.RunTerms;
import deliberate.internal.journal.IntentLog;
import deliberate.internal.record.RunSource;
import deliberate.internal.story.ScannedStoryLookup;
import deliberate.internal.story.StoryLookup;
import deliberate.internal.text.TimeRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Narrows a command's reading to the runs that may match. With no index, that is all of them. */
public final class IndexedRuns implements AutoCloseable, StoryLookup {
  private final RunSource source;
  private final Terminal terminal;
  private @Nullable RunIndex index;
  private boolean foundAllChanges = true;
  private boolean holdsRuns;
  private final StoryLookup withoutIndex;
  private boolean caughtUp;

  /** A folder that the user has {@code named} is only read, unless it is a data folder. */
  public IndexedRuns(RunSource source, boolean named, Terminal terminal) {
    this.source = source;
    this.terminal = terminal;
    withoutIndex = new ScannedStoryLookup(source);
    boolean onlyRead =
        named && !Files.isDirectory(Path.of(source.location()).resolveSibling(IntentLog.FOLDER));
    index = onlyRead ? null : RunIndex.keptWith(source);
  }

  /**
   * The runs that may be selected and have the terms, oldest first.
   *
   * @param thorough whether to look at every file for changes
   */
  List<String> names(RunSelection selection, Supplier<RunTerms> terms, boolean thorough)
      throws IOException {
    TimeRange times = new TimeRange(selection.since(), selection.until());
    return names(selection.statuses(), times, terms, thorough);
  }

  /** The same, for any of the statuses that the index holds. */
  List<String> names(
      List<String> statuses, TimeRange times, Supplier<RunTerms> terms, boolean thorough)
      throws IOException {
    boolean asksForAll = statuses.isEmpty() && times.equals(TimeRange.ALL);
    if (index != null && !(asksForAll && terms.get().isEmpty())) {
      try {
        foundAllChanges = index.catchUp(thorough, new Progress(terminal, "indexing new runs"));
        caughtUp = true;
        holdsRuns = index.summary().runs() > 0;
        return ask(index, statuses, times, terms);
      } catch (IOException e) {
        doWithoutIndex(e);
      }
    }
    List<String> all = source.names();
    foundAllChanges = true;
    holdsRuns = !all.isEmpty();
    return all;
  }

  @Override
  public List<String> runsWith(String key) throws IOException {
    if (index != null) {
      try {
        if (!caughtUp) {
          index.catchUp(false, new Progress(terminal, "indexing new runs"));
          caughtUp = true;
        }
        return index.all(new RunQuery(new RunTerms().add(RunTerms.Field.STORY, key), null, null));
      } catch (IOException e) {
        doWithoutIndex(e);
      }
    }
    return withoutIndex.runsWith(key);
  }

  @Override
  public boolean isCurrent() {
    return withoutIndex.isCurrent();
  }

  /** Whether there were any runs for {@link #names} to choose from. */
  boolean holdsRuns() {
    return holdsRuns;
  }

  /** False if {@link #names} may have missed a file that was put in place by hand. */
  boolean foundAllChanges() {
    return foundAllChanges;
  }

  /** Takes out of the index what was just taken out of these runs. */
  void reread(List<String> names) throws IOException {
    if (index != null) {
      index.reread(names);
    }
  }

  @Override
  public void close() {
    if (index != null) {
      index.close();
      index = null;
    }
  }

  private void doWithoutIndex(IOException cause) {
    terminal.notice(RunIndex.unusable(source, cause) + "; every run is read instead");
    close();
  }

  private static List<String> ask(
      RunIndex index, List<String> statuses, TimeRange times, Supplier<RunTerms> terms)
      throws IOException {
    Set<String> found = new TreeSet<>();
    for (String status : statuses.isEmpty() ? List.of("") : statuses) {
      RunTerms wanted = terms.get().add(RunTerms.Field.STATUS, status);
      found.addAll(index.all(new RunQuery(wanted, times.since(), times.until())));
    }
    if (statuses.contains("unknown")) {
      found.addAll(index.unsealed());
    }
    return List.copyOf(found);
  }
}

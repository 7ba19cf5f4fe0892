package deliberate.internal.story;

import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** For runs that have no index, such as a pack's. The first question reads them all, once. */
public final class ScannedStoryLookup implements StoryLookup {
  private static final int MAX_KEYS = 200_000;

  private final RunSource source;
  private @Nullable Map<String, Set<String>> runsByKey;
  private boolean sawAll = true;

  public ScannedStoryLookup(RunSource source) {
    this.source = source;
  }

  @Override
  public List<String> runsWith(String key) throws IOException {
    if (runsByKey == null) {
      Map<String, Set<String>> found = new HashMap<>();
      source.forEachName(name -> scan(name, found));
      runsByKey = found;
    }
    return List.copyOf(runsByKey.getOrDefault(key, Set.of()));
  }

  @Override
  public boolean isCurrent() {
    return sawAll;
  }

  private void scan(String name, Map<String, Set<String>> found) {
    if (!name.endsWith(RunSource.SUFFIX)) {
      return;
    }
    try (RunReader reader = RunReader.brief(source.open(name))) {
      for (ParsedRecord line = reader.nextRecord(); line != null; line = reader.nextRecord()) {
        for (String key : StoryLookup.keys(line)) {
          if (found.size() < MAX_KEYS || found.containsKey(key)) {
            found.computeIfAbsent(key, unused -> new LinkedHashSet<>()).add(name);
          } else {
            sawAll = false;
          }
        }
      }
    } catch (NoSuchFileException prunedMeanwhile) {
      // It is no longer part of any story.
    } catch (IOException e) {
      sawAll = false;
    }
  }
}

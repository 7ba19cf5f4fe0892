package deliberate.internal.console.runs;

import deliberate.internal.index.ListPosition;
import deliberate.internal.index.RunFilter;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.record.RunSource;
import deliberate.internal.story.CallStories;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the list's rows from the runs as they are now. A row is kept under the hash of its run's
 * bytes, never under a size, a time or the index's word, which an edit can leave as they were.
 */
final class RowReader {
  private static final int MAX_KEPT = 500;

  private final RunSource source;

  /** Unfiltered rows, the last used last. */
  private final Map<String, RunRow> kept = new LinkedHashMap<>(16, 0.75f, true);

  /** A row, at the time of its run's latest matching line. */
  record Placed(ListPosition position, RunRow row) {}

  RowReader(RunSource source) {
    this.source = source;
  }

  /** Null if the filter takes no line of the run. It is never placed later than {@code run}. */
  @Nullable Placed read(ListPosition run, RunFilter filter, CallStories stories) {
    String name = run.name();
    boolean all = filter.equals(RunFilter.NONE);
    try {
      return all ? new Placed(run, whole(name, stories)) : filtered(run, filter, stories);
    } catch (NoSuchFileException e) {
      String why = "It is not a .jsonl file of this folder's own.";
      return all ? new Placed(run, RunRow.skipped(name, why)) : null;
    } catch (IOException e) {
      return new Placed(run, RunRow.skipped(name, "It cannot be read: " + e));
    }
  }

  private @Nullable Placed filtered(ListPosition run, RunFilter filter, CallStories stories)
      throws IOException {
    RunMatch match = RunMatch.read(source, run.name(), filter, stories);
    if (match.pick() == null) {
      return null;
    }
    Instant latest = match.latest();
    long millis =
        Math.min(run.millis(), latest == null ? run.millis() : ListPosition.millis(latest));
    return new Placed(new ListPosition(millis, run.name()), RunRow.of(match, true));
  }

  private RunRow whole(String name, CallStories stories) throws IOException {
    String key = hash(name) + name;
    synchronized (kept) {
      RunRow known = kept.get(key);
      if (known != null) {
        return known;
      }
    }
    RunMatch match = RunMatch.read(source, name, RunFilter.NONE, stories);
    if (match.report().foreign()) {
      return RunRow.skipped(name, "It holds no records.");
    }
    RunRow row = RunRow.of(match, false);
    if (match.standsAlone()) {
      synchronized (kept) {
        kept.put(key, row);
        if (kept.size() > MAX_KEPT) {
          kept.remove(kept.keySet().iterator().next());
        }
      }
    }
    return row;
  }

  private String hash(String name) throws IOException {
    MessageDigest digest = Sha256.create();
    try (InputStream in = new DigestInputStream(source.open(name), digest)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}

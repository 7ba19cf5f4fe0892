package deliberate.internal.console.runs;

import deliberate.internal.check.RunReport;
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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the list's rows from the runs as they are now. A row is kept under the hash of its run's
 * bytes, never under a size, a time or the index's word, which an edit can leave as they were.
 */
final class RowReader {
  private static final int MAX_KEPT = 500;

  private final RunSource source;
  private final Consumer<RunReport> checked;

  /** Unfiltered rows, the last used last. */
  private final Map<String, Kept> kept = new LinkedHashMap<>(16, 0.75f, true);

  private record Kept(String hash, RunRow row) {}

  /** A row, at the time of its run's latest matching line. */
  record Placed(ListPosition position, RunRow row) {}

  RowReader(RunSource source, Consumer<RunReport> checked) {
    this.source = source;
    this.checked = checked;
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
    checked.accept(match.report());
    if (match.pick() == null) {
      return null;
    }
    Instant latest = match.latest();
    long millis =
        Math.min(run.millis(), latest == null ? run.millis() : ListPosition.millis(latest));
    return new Placed(new ListPosition(millis, run.name()), RunRow.of(match, true));
  }

  private RunRow whole(String name, CallStories stories) throws IOException {
    String hash = hash(source, name);
    synchronized (kept) {
      Kept known = kept.get(name);
      if (known != null && known.hash().equals(hash)) {
        return known.row();
      }
      kept.remove(name);
    }
    RunMatch match = RunMatch.read(source, name, RunFilter.NONE, stories);
    checked.accept(match.report());
    if (match.report().foreign()) {
      return RunRow.skipped(name, "It holds no records.");
    }
    RunRow row = RunRow.of(match, false);
    if (match.standsAlone()) {
      synchronized (kept) {
        kept.put(name, new Kept(hash, row));
        if (kept.size() > MAX_KEPT) {
          kept.remove(kept.keySet().iterator().next());
        }
      }
    }
    return row;
  }

  static String hash(RunSource source, String name) throws IOException {
    MessageDigest digest = Sha256.create();
    try (InputStream in = new DigestInputStream(source.open(name), digest)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}

package deliberate.internal.replay;

import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunReport;
import deliberate.internal.html.Templates;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import deliberate.internal.story.CallStories;
import gg.jte.Content;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Map;
import java.util.Set;

/** A run as one page with no script: first what was stopped and why, then every line. */
public record ReplayPage(
    RunSource source, RunSummary summary, CallStories stories, ReplayLinks links) {

  public static ReplayPage of(
      RunSource source, RunReport run, CallStories stories, ReplayLinks links) throws IOException {
    return new ReplayPage(source, RunSummary.read(source, run, stories), stories, links);
  }

  /** Writes the whole page; {@code indexLink} is where "All runs" leads, or empty. */
  public void write(String indexLink, Writer out) throws IOException {
    Templates.write(
        Templates.fill("replay/replayFile.jte", Map.of("page", this, "indexLink", indexLink)), out);
  }

  /** Only what goes inside {@code main}, for a page with a layout of its own. */
  @SuppressWarnings("StreamToIterable") // The template walks the timeline once.
  public Content body() {
    return out -> {
      try (RunReader reader = RunReader.full(source.open(run().name()))) {
        Iterable<TimelineEntry> timeline = TimelineEntry.all(reader, run())::iterator;
        Templates.fill("replay/replay.jte", Map.of("page", this, "timeline", timeline))
            .writeTo(out);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  public RunReport run() {
    return summary.run();
  }

  public Set<String> conversations() {
    return run().counts().of(RunCounts.Topic.CONVERSATION).names();
  }
}

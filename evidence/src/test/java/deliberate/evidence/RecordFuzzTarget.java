package deliberate.evidence;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunReport;
import deliberate.internal.doctor.HealthChecklist;
import deliberate.internal.json.Json;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.ReplayLinks;
import deliberate.internal.replay.ReplayPage;
import deliberate.internal.story.CallStories;
import deliberate.internal.story.ScannedStoryLookup;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** A Jazzer target: any bytes give a report and a harmless page, never an exception. */
public record RecordFuzzTarget(Supplier<InputStream> bytes) implements RunSource {
  public static void fuzzerTestOneInput(byte[] data) throws IOException {
    RunSource source = new RecordFuzzTarget(() -> new ByteArrayInputStream(data));
    RunReport report = RunChecker.check(source, "run.jsonl");
    Json.write(report.json());
    HealthChecklist checklist = new HealthChecklist();
    checklist.add(report);
    checklist.items(List.of(), Instant.EPOCH);
    StringWriter page = new StringWriter();
    write(source, report, page);
    if (page.toString().contains("<script") || page.toString().contains("\u202e")) {
      throw new AssertionError("text reached the page unescaped");
    }
  }

  static void write(RunSource source, RunReport run, Writer out) throws IOException {
    ReplayPage.of(
            source,
            run,
            new CallStories(source, new ScannedStoryLookup(source)),
            ReplayLinks.within(run.name()))
        .write("", out);
  }

  @Override
  public List<Stored> list() {
    return List.of();
  }

  @Override
  public InputStream open(String name) {
    return bytes.get();
  }

  @Override
  public void delete(String name) {
    throw new UnsupportedOperationException();
  }

  @Override
  public byte[] policy(String digest) {
    return null;
  }

  @Override
  public String location() {
    return "memory";
  }
}

package deliberate.internal.journal.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.file.WholeLines;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Recovery for runs whose disk went with their writer, from what the fleet's store was given. */
public final class AbandonedRuns {
  /** A live writer shows itself every 20 seconds. */
  public static final Duration SILENCE = Duration.ofMinutes(5);

  private AbandonedRuns() {}

  /** Ends the store's copy of each: unfinished irreversible calls become unknown forks. */
  public static List<Recovery.Recovered> recover(
      Journal journal, FleetStore store, Duration silence) throws IOException {
    List<Recovery.Recovered> recovered = new ArrayList<>();
    for (String runId : store.abandoned(silence)) {
      // A file that is here has a writer or an intent log, which know more.
      if (!Files.exists(Journal.runFile(journal.dir(), runId))) {
        Path copy =
            OwnerOnlyFiles.createFile(journal.dir().resolve("." + journal.ids().next("copy")));
        try {
          recovered.addAll(recover(journal, store, runId, copy));
        } catch (JsonException e) {
          throw new IOException("an intent of " + runId + " is damaged: " + e.getMessage(), e);
        } finally {
          Files.delete(copy);
        }
      }
    }
    return recovered;
  }

  private static List<Recovery.Recovered> recover(
      Journal journal, FleetStore store, String runId, Path copy)
      throws IOException, JsonException {
    try (InputStream in = store.read(runId);
        OutputStream out = new FileOutputStream(copy.toFile())) {
      if (in != null) {
        in.transferTo(out);
      }
    }
    long shipped = Files.size(copy);
    List<Map<String, @Nullable Object>> intents = new ArrayList<>();
    for (String intent : store.intents(runId)) {
      intents.add(Json.parseObject(intent));
    }
    List<byte[]> first = WholeLines.read(copy.toFile(), 0, 1);
    Map<String, @Nullable Object> sample =
        !first.isEmpty()
            ? Json.parseObject(new String(first.get(0), UTF_8))
            : intents.isEmpty() ? Map.of() : intents.get(0);
    String task = String.valueOf(sample.getOrDefault("task", ""));
    Recovery.Recovered ending = new Recovery(journal).finish(runId, copy, task, "", null, intents);
    if (ending == null) {
      return List.of();
    }
    List<byte[]> added = WholeLines.read(copy.toFile(), shipped, Long.MAX_VALUE);
    return store.standIn(runId, shipped, added) ? List.of(ending) : List.of();
  }
}

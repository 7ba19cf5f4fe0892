package deliberate.internal.journal.shipping;

import deliberate.internal.journal.format.Sha256;
import deliberate.internal.journal.shipping.FleetStore.Contents;
import deliberate.internal.journal.shipping.FleetStore.Part;
import deliberate.internal.journal.shipping.FleetStore.Progress;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Compares the local files of shipped runs with their copies in the store. */
public final class ShippedFiles {
  private final FleetStore store;
  private final LocalRuns local;

  public ShippedFiles(FleetStore store, Path dir) {
    this.store = store;
    local = new LocalRuns(dir);
  }

  /** Deletes the older files whose copies are sealed and equal to them, or have been pruned. */
  public void deleteBefore(Instant time) {
    try {
      local.forEachPage(
          page ->
              delete(
                  page.stream()
                      .filter(id -> local.file(id).lastModified() < time.toEpochMilli())
                      .toList()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Puts back the lines that copies have lost. Returns a sentence for each where it cannot. */
  public List<String> restoreLines(Consumer<String> restored) throws IOException {
    List<String> problems = new ArrayList<>();
    local.forEachPage(
        page -> {
          for (Map.Entry<String, Contents> copy : store.contents(page).entrySet()) {
            String id = copy.getKey();
            if (!copy.getValue().lacksLines()) {
              continue;
            }
            Part file = local.read(id, 0, Long.MAX_VALUE);
            String lacks = "the database lacks lines of " + id + ", and " + local.file(id);
            if (file == null || !isWhole(file)) {
              problems.add(lacks + " is not whole either; `validate` on that file says why");
            } else if (store.restore(file, sha256(id))) {
              restored.accept("restored the lines that the database lacked of " + id);
            } else {
              problems.add(lacks + " differs from the lines that it has; compare the two");
            }
          }
        });
    return problems;
  }

  private void delete(List<String> runIds) throws IOException {
    if (runIds.isEmpty()) {
      return;
    }
    Map<String, Progress> progress = store.progress(runIds);
    Map<String, Contents> contents = store.contents(runIds);
    for (String id : runIds) {
      Contents copy = contents.get(id);
      try {
        if (Progress.PRUNED.equals(progress.get(id))
            || (copy != null && copy.sha256().equals(sha256(id)))) {
          Files.deleteIfExists(local.file(id).toPath());
        }
      } catch (FileNotFoundException deletedByAnother) {
        // Several processes may share the folder.
      }
    }
  }

  /** Whether the lines are chained to each other, and end in a seal. */
  public static boolean isWhole(Part file) {
    List<byte[]> lines = file.lines();
    for (int i = 1; i < lines.size(); i++) {
      if (!Sha256.hex(lines.get(i - 1)).equals(LocalRuns.field(lines.get(i), "prev_hash"))) {
        return false;
      }
    }
    return file.sealed();
  }

  private String sha256(String runId) throws IOException {
    MessageDigest digest = Sha256.create();
    try (InputStream in = new DigestInputStream(new FileInputStream(local.file(runId)), digest)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}

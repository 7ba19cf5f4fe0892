package deliberate.internal.export;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunIntegrity;
import deliberate.internal.check.RunReport;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.json.Json;
import deliberate.internal.provenance.Version;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.ReplayPage;
import deliberate.internal.replay.RunSummary;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.story.CallStories;
import deliberate.internal.text.JsonFields;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a pack one run at a time. It appears under its name only when it is whole. */
public final class PackWriter {
  /** What went in; {@code notes} is what the maker should know, and the manifest has it too. */
  public record Written(
      long runs, RunCounts total, List<String> notes, @Nullable LeftOutRuns leftOut) {}

  private static final String RESTORE =
      ". Restore the file, or give --allow-broken to include it, marked as broken";

  private final ExportRequest request;
  private final Path pack;
  private final RunFolder copies;
  private final Writer checksums;
  private final RunCounts total = new RunCounts();
  private final List<String> notes = new ArrayList<>();
  private final CallStories stories;

  /** Pages that link to others wait until it is known which are in the pack. Run to index page. */
  private final Map<String, String> linkingPages = new LinkedHashMap<>();

  private final @Nullable ProofWriter proofs;
  private @Nullable LeftOutRuns leftOut;
  private long runs;
  private long invalid;

  private PackWriter(ExportRequest request, Path pack, Writer checksums) throws IOException {
    this.checksums = checksums;
    this.request = request;
    this.pack = pack;
    this.copies = new RunFolder(pack.resolve("runs"));
    stories = new CallStories(request.source(), request.stories());
    PackLedger ledger = request.ledger();
    proofs = ledger == null ? null : new ProofWriter(ledger, request.selection(), pack);
  }

  /**
   * Writes those of the named runs that the request selects.
   *
   * @param progress hears the share of the runs that is done, from 0 to 1
   */
  public static Written write(
      ExportRequest request, List<String> names, Path out, DoubleConsumer progress)
      throws IOException {
    Path target = out.toAbsolutePath().normalize();
    if (Files.exists(target) && !isEmptyFolder(target)) {
      throw new FileAlreadyExistsException(out.toString());
    }
    checkSize(names, request.key() != null);
    Path parent = Files.createDirectories(Objects.requireNonNull(target.getParent()));
    Path draft = Files.createTempDirectory(parent, ".unfinished-pack-");
    try {
      Written written;
      try (Writer checksums = Files.newBufferedWriter(draft.resolve(Checksums.FILE))) {
        written = new PackWriter(request, draft, checksums).fill(names, progress);
      }
      Files.deleteIfExists(target);
      Files.move(draft, target);
      return written;
    } finally {
      discard(draft);
    }
  }

  private Written fill(List<String> names, DoubleConsumer progress) throws IOException {
    Files.createDirectory(copies.folder());
    Files.createDirectory(pack.resolve("replay"));
    Path entries = pack.resolve(".entries");
    Path rows = pack.resolve(".rows");
    try (Writer entryOut = Files.newBufferedWriter(entries);
        Writer rowOut = Files.newBufferedWriter(rows)) {
      double done = 0;
      for (String name : names) {
        addRun(name, entryOut, rowOut);
        progress.accept(++done / names.size());
      }
    }
    if (runs == 0) {
      throw refused(
          "no run in " + request.source().location() + " matches; check the folder and filters");
    }
    for (Map.Entry<String, String> page : linkingPages.entrySet()) {
      RunReport run = RunChecker.check(copies, page.getKey());
      addPage(RunSummary.read(copies, run, stories), page.getValue());
    }
    addPolicies();
    if (proofs != null) {
      addProofs(proofs);
    }
    for (String page : IndexPage.write(pack.resolve("replay"), runs, invalid, total, rows)) {
      list("replay/" + page);
    }
    Manifest.write(pack.resolve(Manifest.FILE), head(), entries);
    list(Manifest.FILE);
    Files.writeString(pack.resolve(PackReadme.FILE), PackReadme.text(request.key() != null));
    list(PackReadme.FILE);
    Files.delete(entries);
    Files.delete(rows);
    checksums.flush();
    SigningKey key = request.key();
    if (key != null) {
      sign(key);
    }
    return new Written(runs, total, notes, leftOut);
  }

  /** The copy is what gets checked, since a live run may grow meanwhile. */
  private void addRun(String name, Writer entries, Writer rows) throws IOException {
    if (!name.endsWith(RunSource.SUFFIX) || !Checksums.isPlain(name)) {
      notes.add(name + ": left out, since that is not a run file's name");
      return;
    }
    Path copy = copies.folder().resolve(name);
    String hash;
    try (OutputStream out = Files.newOutputStream(copy)) {
      hash = Checksums.of(open(name), out);
    }
    RunReport run = RunChecker.check(copies, name);
    if (run.foreign() || !request.selection().takes(run)) {
      if (run.foreign()) {
        notes.add(name + ": left out, since it is not a run file");
      }
      Files.delete(copy);
      return;
    }
    disclose(run);
    if (proofs != null) {
      proofs.add(run);
    }
    checksums.write(Checksums.line(hash, "runs/" + name));
    RunSummary summary = RunSummary.read(copies, run, stories);
    if (run.counts().of(RunCounts.Topic.APPROVAL_STATE).total() > 0
        || run.counts().of(RunCounts.Topic.SOURCE).of("decision") > 0) {
      linkingPages.put(name, IndexPage.nameFor(runs));
    } else {
      addPage(summary, IndexPage.nameFor(runs));
    }
    rows.write(IndexPage.line(summary, PackLinks.page(name)));
    JsonFields entry =
        run.json()
            .with("file", "runs/" + name)
            .with("sha256", hash)
            .with("bytes", Files.size(copy));
    entries.write((runs++ == 0 ? "\n    " : ",\n    ") + VisibleText.line(Json.write(entry)));
    total.addAll(run.counts());
  }

  private void addPage(RunSummary summary, String indexLink) throws IOException {
    String page = "replay/" + PackLinks.page(summary.run().name());
    try (Writer out = Files.newBufferedWriter(pack.resolve(page))) {
      new ReplayPage(copies, summary, stories, new PackLinks(copies)).write(indexLink, out);
    }
    list(page);
  }

  private InputStream open(String name) throws IOException {
    try {
      return request.source().open(name);
    } catch (IOException e) {
      throw refused(name + " cannot be read: " + Journal.cause(e));
    }
  }

  private void disclose(RunReport run) throws IOException {
    if (run.valid()) {
      return;
    }
    String error = run.errors().get(0).in(run.name());
    if (run.integrity() == RunIntegrity.BROKEN && !request.allowBroken()) {
      throw refused(error + RESTORE);
    }
    invalid++;
    notes.add(error + " (included as it is)");
  }

  private void addProofs(ProofWriter writer) throws IOException {
    for (String path : writer.finish()) {
      list(path);
    }
    for (String run : writer.differing()) {
      String error = run + RunSource.SUFFIX + ": the ledger lists it with another last line";
      if (!request.allowBroken()) {
        throw refused(error + RESTORE);
      }
      notes.add(error + " (included as it is)");
    }
    leftOut = writer.leftOut();
  }

  private void addPolicies() throws IOException {
    for (String digest : total.of(RunCounts.Topic.POLICY_DIGEST).names()) {
      byte[] policy = request.source().policy(digest);
      if (policy == null || !Sha256.hex(policy).equals(digest)) {
        String cause = policy == null ? "was not found" : "has been changed";
        notes.add("policy " + digest + ": left out, since it " + cause);
      } else {
        Files.write(
            Files.createDirectories(pack.resolve("policies")).resolve(digest + ".json"), policy);
        list("policies/" + digest + ".json");
      }
    }
  }

  private JsonFields head() {
    SigningKey key = request.key();
    JsonFields summary = new JsonFields().with("runs", runs).with("invalid_runs", invalid);
    return new JsonFields()
        .with("format", "deliberate-export-pack")
        .with("version", Manifest.VERSION)
        .with("generator", "deliberate " + Version.NUMBER)
        .with("generated_at", request.now())
        .withOptional("signer", key == null ? null : Manifest.signer(key, request.keyId()))
        .with("selection", request.selection().json())
        .withOptional("ledger", leftOut == null ? null : leftOut.json())
        .with("summary", summary.withAll(total.json()))
        .with("notes", notes.stream().map(VisibleText::line).toList());
  }

  static IOException refused(String causeAndFix) {
    return new IOException("nothing was exported: " + causeAndFix);
  }

  private void list(String path) throws IOException {
    checksums.write(Checksums.line(Checksums.of(pack.resolve(path)), path));
  }

  private void sign(SigningKey key) throws IOException {
    byte[] list = Files.readAllBytes(pack.resolve(Checksums.FILE));
    Files.writeString(
        pack.resolve(PackSignature.FILE), PackSignature.of(list, key, request.keyId()).text());
  }

  /** Says so before the work, and not after it. */
  private static void checkSize(List<String> names, boolean signed) throws IOException {
    long bytes = names.stream().mapToLong(Checksums::mostBytesOfRun).sum();
    if (bytes > Checksums.MAX_BYTES) {
      throw refused(
          names.size() + " runs are too many for one pack; make several with --since and --until");
    }
    String tooSmall = signed ? Checksums.heapAdvice(2 * bytes) : null;
    if (tooSmall != null) {
      throw refused("to sign " + names.size() + " runs, " + tooSmall);
    }
  }

  private static boolean isEmptyFolder(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return false;
    }
    try (Stream<Path> inside = Files.list(path)) {
      return inside.findAny().isEmpty();
    }
  }

  static void discard(Path draft) throws IOException {
    if (Files.exists(draft)) {
      try (Stream<Path> files = Files.walk(draft)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}

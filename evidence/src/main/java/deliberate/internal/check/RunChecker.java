package deliberate.internal.check;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import deliberate.internal.signing.VerifyingKey;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks a run's schema, chain and seal, and counts what it holds, in one streaming pass. */
public final class RunChecker {
  private static final int MAX_APPROVALS = 10_000;

  private final String name;
  private final List<VerifyingKey> trusted;
  private final RunProblems problems = new RunProblems();
  private final ChainCheck chain = new ChainCheck(problems);
  private final RunCounts counts = new RunCounts();

  private final Map<String, ParsedRecord> approvals = new HashMap<>();
  private @Nullable ParsedRecord first;
  private @Nullable ParsedRecord seal;
  private boolean hasForeignLines;
  private boolean torn;

  private RunChecker(String name, List<VerifyingKey> trusted) {
    this.name = name;
    this.trusted = trusted;
  }

  public static RunReport check(RunSource source, String name) throws IOException {
    return check(name, source.open(name), List.of());
  }

  /**
   * Reads and closes the stream. With {@code trusted} keys, the run must be byte for byte what one
   * of them sealed.
   */
  public static RunReport check(String name, InputStream in, List<VerifyingKey> trusted)
      throws IOException {
    return new RunChecker(name, trusted).read(RunReader.brief(in), line -> {});
  }

  /** Also hands over each line, read in full, so that the report is of the very lines seen. */
  public static RunReport check(RunSource source, String name, Consumer<RunLine> lines)
      throws IOException {
    return new RunChecker(name, List.of()).read(RunReader.full(source.open(name)), lines);
  }

  private RunReport read(RunReader reader, Consumer<RunLine> lines) throws IOException {
    try (reader) {
      for (RunLine line = reader.next(); line != null; line = reader.next()) {
        add(line);
        lines.accept(line);
      }
      return finish(reader);
    }
  }

  private void add(RunLine line) {
    ParsedRecord entry = line.entry();
    if (line.isTorn()) {
      torn = true;
      problems.error(
          line.number(),
          "the last line is torn: its writer was cut off or is still writing; if it has died, run"
              + " `deliberate recover`");
    } else {
      for (String fault : line.faults()) {
        problems.error(line.number(), fault);
      }
    }
    chain.add(line);
    if (entry == null) {
      counts.addUnreadable();
      hasForeignLines |= !line.isTorn() || line.bytes()[0] != '{';
      return;
    }
    if (first == null) {
      first = entry;
    } else if (entry.has(RecordField.RUN_ID)
        && !entry.is(RecordField.RUN_ID, first.text(RecordField.RUN_ID, ""))) {
      problems.error(line.number(), "run_id differs from the first line's; a file holds one run");
    }
    seal = entry.isSeal() ? entry : seal;
    counts.add(entry);
    String approval = entry.text(RecordField.APPROVAL_ID);
    if (approval != null && (approvals.size() < MAX_APPROVALS || approvals.containsKey(approval))) {
      approvals.put(approval, entry);
    }
  }

  private RunReport finish(RunReader reader) {
    if (reader.overlongLine() > 0) {
      chain.abandon();
      counts.addUnreadable();
      String limit = (RunReader.MAX_LINE_BYTES >> 20) + " MiB";
      problems.error(
          reader.overlongLine(), "the line is over " + limit + ", so reading stopped here");
    }
    boolean foreign = first == null && hasForeignLines;
    warnOfLayout(reader);
    warnOfHeader();
    checkSeal();
    warnOfCapture();
    return new RunReport(
        name,
        first == null ? "" : first.text(RecordField.TASK, ""),
        foreign,
        chain.integrity(),
        seal,
        chain.signer(),
        chain.lastHash(),
        reader.overlongLine(),
        counts,
        approvals,
        foreign ? List.of(notARun()) : problems.errors(),
        foreign ? List.of() : problems.warnings());
  }

  private RunProblem notARun() {
    String cause = problems.errors().get(0).located();
    return new RunProblem(
        0, "this is not a run file, which has one JSON record a line in UTF-8 (" + cause + ")");
  }

  private void warnOfLayout(RunReader reader) {
    for (RunReader.Quirk quirk : reader.quirks()) {
      if (torn && quirk == RunReader.Quirk.NO_FINAL_NEWLINE) {
        continue;
      }
      String message = "the file has " + quirk.description;
      if (trusted.isEmpty()) {
        problems.warning(message + ", as an editor or a transfer leaves; no record is affected");
      } else {
        problems.error(0, message + ", so it is not byte for byte as sealed; get an exact copy");
      }
    }
  }

  private void warnOfHeader() {
    if (first == null) {
      return;
    }
    String version = first.text(RecordField.SCHEMA_VERSION, "0.1");
    if (!version.equals("0.1")) {
      problems.warning("schema_version is " + version + ", and it was checked as 0.1");
    }
    String id = first.text(RecordField.RUN_ID);
    if (id != null && !RunSource.id(name).equals(id) && !RunSource.id(name).equals("run_" + id)) {
      problems.warning("the file was renamed: its run_id is " + id);
    }
  }

  private void checkSeal() {
    VerifyingKey signer = chain.signer();
    if (!trusted.isEmpty() && signer == null) {
      problems.error(
          0,
          chain.isSealed()
              ? "the seal has no valid signature, so none of the given keys sealed this run"
              : "the run has no seal, so none of the given keys sealed it");
    } else if (!trusted.isEmpty() && signer != null && !trusted.contains(signer)) {
      problems.error(0, "the run was sealed by another key: " + signer.base64());
    } else if (chain.integrity() == RunIntegrity.UNCHAINED) {
      problems.warning("the file has no hash chain, so a change to it would not show");
    } else if (!chain.isSealed()) {
      problems.warning(
          "the run is unfinished: it has no seal, so lines may be missing from its end; if its"
              + " process has died, run `deliberate recover`");
    } else if (seal != null && seal.is(RecordField.RECOVERED, true)) {
      problems.warning("recovery sealed this run after its process died");
    }
  }

  private void warnOfCapture() {
    for (CaptureWeakness weakness : CaptureWeakness.values()) {
      long count = counts.of(RunCounts.Topic.WEAKNESS).of(weakness.key());
      if (count > 0) {
        String share = count + " of " + count(counts.forks(), "fork");
        problems.warning(share + ": " + weakness.description + "; " + weakness.fix);
      }
    }
  }
}

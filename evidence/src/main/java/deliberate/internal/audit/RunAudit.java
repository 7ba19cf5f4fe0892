package deliberate.internal.audit;

import deliberate.internal.audit.AuditFinding.Kind;
import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunIntegrity;
import deliberate.internal.check.RunProblem;
import deliberate.internal.check.RunReport;
import deliberate.internal.journal.Journal;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import deliberate.internal.signing.VerifyingKey;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares one run with what the ledger says of it. */
record RunAudit(RunSource source, List<VerifyingKey> keys) {
  /**
   * What came of it.
   *
   * @param report null if the run is gone or cannot be read
   * @param finding null if there is nothing to say
   */
  record Result(@Nullable RunReport report, @Nullable AuditFinding finding) {}

  /** {@code listed} is null if the ledger has no entry for the run. */
  Result check(String id, @Nullable ListedRun listed) {
    try {
      RunReport run = RunChecker.check(source, id + RunSource.SUFFIX);
      return new Result(run, listed == null ? unlisted(run) : compare(run, listed));
    } catch (NoSuchFileException gone) {
      return listed == null || !listed.pruneEvents.isEmpty()
          ? new Result(null, null)
          : missing(id, "the ledger lists it, but it is gone and no prune was entered");
    } catch (IOException e) {
      return missing(id, "it cannot be read: " + Journal.cause(e));
    }
  }

  boolean isTrusted(RunReport run) {
    return keys.isEmpty() || (run.signer() != null && keys.contains(run.signer()));
  }

  private static Result missing(String id, String detail) {
    return new Result(null, new AuditFinding(Kind.MISSING, id, detail));
  }

  private @Nullable AuditFinding unlisted(RunReport run) throws IOException {
    if (run.lastHash().isEmpty()) {
      // A writer makes the file just before it enters it.
      return null;
    }
    if (run.integrity() != RunIntegrity.BROKEN && Adoption.isOfFirstRelease(source, run)) {
      return about(
          run,
          isTrusted(run) || run.seal() == null ? Kind.NOTE : Kind.UNSIGNED,
          "it is in the first release's format and not yet adopted, so nothing shows when it came");
    }
    return about(
        run,
        Kind.UNLISTED,
        "the ledger does not list it, so it was added afterwards or its entries were removed");
  }

  private @Nullable AuditFinding compare(RunReport run, ListedRun listed) throws IOException {
    if (run.foreign() || run.integrity() == RunIntegrity.UNCHAINED) {
      return about(run, Kind.CHANGED, "it no longer holds a chain of records");
    }
    if (run.integrity() == RunIntegrity.BROKEN) {
      String cause = run.errors().stream().findFirst().map(RunProblem::located).orElse("");
      return about(run, Kind.CHANGED, "its lines were altered: " + cause);
    }
    if (listed.hash != null && listed.erasuresUpTo(run.lastHash()) == null) {
      return about(
          run,
          Kind.CHANGED,
          run.seal() == null
              ? "it was cut short: the ledger has its seal, and the run does not"
              : "it was rewritten: its chain holds, but ends in another seal than the ledger's");
    }
    if (run.seal() != null && !isTrusted(run)) {
      return about(run, Kind.UNSIGNED, "none of the given keys sealed it");
    }
    if (listed.resumedAfter != null) {
      return listed.resumedAfter.isEmpty()
              || !listed.erasures.isEmpty()
              || holdsLine(run, listed.resumedAfter)
          ? about(run, Kind.NOTE, "its writer came back, and replaced the ending that stood in")
          : about(run, Kind.CHANGED, "it lacks lines that it had when the fleet ended it");
    }
    return listed.hash == null && run.seal() != null
        ? about(
            run,
            Kind.NOTE,
            "its seal is not entered yet; if its process has died, run `deliberate recover`")
        : null;
  }

  private boolean holdsLine(RunReport run, String hash) throws IOException {
    try (RunReader reader = RunReader.brief(source.open(run.name()))) {
      RunLine line = reader.next();
      while (line != null && !line.hash().equals(hash)) {
        line = reader.next();
      }
      return line != null;
    }
  }

  private static AuditFinding about(RunReport run, Kind kind, String detail) {
    return new AuditFinding(kind, run.id(), detail);
  }
}

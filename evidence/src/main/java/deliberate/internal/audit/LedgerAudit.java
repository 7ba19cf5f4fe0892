package deliberate.internal.audit;

import deliberate.internal.audit.AuditFinding.Kind;
import deliberate.internal.check.RunReport;
import deliberate.internal.journal.Journal;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.merkle.Checkpoint;
import deliberate.internal.record.RunSource;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.store.StoreException;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/**
 * One audit of all runs. It may run beside live writers, and its memory follows the heap's size.
 */
public final class LedgerAudit {
  /**
   * What it went through.
   *
   * @param open how many of the runs have no seal
   * @param unsigned how many have a seal that nobody signed
   * @param signedEntries how many entries a checkpoint covers that a given key signed
   */
  public record Totals(
      AuditResult result, long open, long unsigned, long entries, long signedEntries) {}

  private final Ledger ledger;
  private final RunAudit runAudit;
  private final Consumer<AuditFinding> findings;
  private final DoubleConsumer progress;
  private long alarms;
  private long runs;
  private long open;
  private long unsigned;

  public LedgerAudit(
      Ledger ledger,
      RunSource source,
      List<VerifyingKey> keys,
      Consumer<AuditFinding> findings,
      DoubleConsumer progress) {
    this.ledger = ledger;
    this.findings = findings;
    this.progress = progress;
    runAudit = new RunAudit(source, keys);
  }

  /** {@code kept} are the auditor's own checkpoints, by the names that findings give them. */
  public Totals run(Map<String, Checkpoint> kept) throws IOException {
    var checkpoints = new CheckpointCheck(ledger, runAudit.keys(), this::report);
    checkpoints.check(kept);
    long adopted = alarms == 0 ? adopt(checkpoints.entries()) : 0;
    int shares = LedgerShare.needed(checkpoints.entries() + 2 * adopted);
    for (int number = 0; number < shares; number++) {
      int before = number;
      audit(
          new LedgerShare(ledger, number, shares),
          done -> progress.accept((before + done) / shares));
    }
    var result =
        new AuditResult(Instant.now(), runs, alarms, !runAudit.keys().isEmpty(), !kept.isEmpty());
    return new Totals(
        result, open, unsigned, checkpoints.entries() + adopted, checkpoints.signedEntries());
  }

  private long adopt(long entries) {
    String cause;
    try {
      return Adoption.adoptAll(ledger, runAudit.source(), entries);
    } catch (IOException e) {
      cause = Journal.cause(e);
    } catch (StoreException e) {
      cause = e.getMessage();
    }
    // An auditor may have no right to write.
    report(new AuditFinding(Kind.NOTE, null, "older runs could not be adopted: " + cause));
    return 0;
  }

  private void audit(LedgerShare share, DoubleConsumer progress) throws IOException {
    var events = new EventCheck(runAudit, this::report);
    // In order of id, so that findings are too. Runs that open from now on are met below, if at
    // all.
    List<String> listed = share.runs.keySet().stream().sorted().toList();
    for (int i = 0; i < listed.size(); i++) {
      judge(listed.get(i), share, events);
      progress.accept((double) i / listed.size());
    }
    share.forEachStored(
        runAudit.source(),
        id -> {
          ListedRun known = share.runs.get(id);
          if (known == null || !known.isJudged) {
            judge(id, share, events);
          }
        });
    events.finish();
  }

  private void judge(String id, LedgerShare share, EventCheck events) throws IOException {
    RunAudit.Result result = runAudit.check(id, share.runs.get(id));
    // The run may have been opened, sealed, erased or pruned since the ledger was read.
    for (int again = 0; again < 3 && result.finding() != null && share.catchUp(); again++) {
      result = runAudit.check(id, share.runs.get(id));
    }
    if (result.finding() != null) {
      report(result.finding());
    }
    RunReport run = result.report();
    if (run != null) {
      runs++;
      open += run.seal() == null ? 1 : 0;
      unsigned += run.seal() != null && run.signer() == null ? 1 : 0;
    }
    ListedRun listed = share.runs.get(id);
    if (listed != null) {
      listed.isJudged = true;
      events.add(id, listed, run);
      if (listed.isAdopted && run != null) {
        String detail = "in the first release's format; the ledger covers it since it was adopted";
        report(new AuditFinding(Kind.ADOPTED, id, detail));
      }
    }
  }

  private void report(AuditFinding finding) {
    alarms += finding.kind().isAlarm ? 1 : 0;
    findings.accept(finding);
  }
}

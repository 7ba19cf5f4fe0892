package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;
import static deliberate.internal.text.ReadableNumbers.pad;

import deliberate.internal.audit.AuditFinding;
import deliberate.internal.audit.AuditResult;
import deliberate.internal.audit.LedgerAudit;
import deliberate.internal.audit.LedgerChecklist;
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.Progress;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.ledger.StoredCheckpoint;
import deliberate.internal.merkle.Checkpoint;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.store.StoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** Compares every run with the ledger, and the ledger with its checkpoints. */
public final class AuditCommand extends BaseCommand {
  @Option(
      names = "--pubkey",
      paramLabel = "PUB",
      description = "Fail a run or checkpoint that none of these keys signed. Repeatable.")
  List<Path> keyFiles = new ArrayList<>();

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description = "A checkpoint that you kept, which the ledger must extend. Repeatable.")
  List<Path> checkpointFiles = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    List<VerifyingKey> keys = keyFiles.stream().map(VerifyingKey::read).toList();
    Map<String, Checkpoint> kept = new LinkedHashMap<>();
    for (Path file : checkpointFiles) {
      kept.put("the checkpoint " + file, CheckpointFile.read(file));
    }
    Ledger ledger = context.ledger();
    var progress = new Progress(terminal, "auditing");
    LedgerAudit.Totals totals =
        new LedgerAudit(ledger, context.runs(), keys, this::print, progress).run(kept);
    AuditResult result = totals.result();
    if (totals.entries() == 0 && result.runs() == 0) {
      // A mistyped folder must neither pass nor be made.
      if (kept.isEmpty() && StoredCheckpoint.newest(ledger) == null) {
        throw CommandException.badInput(
            "there are no runs and no ledger to audit in " + context.runs().location());
      }
    } else {
      try {
        result.keep(ledger);
      } catch (StoreException e) {
        terminal.notice("doctor and the console will not show this audit: " + e.getMessage());
      }
    }
    print(totals);
    return result.problems() == 0 ? OK : FAILED;
  }

  private void print(AuditFinding finding) {
    if (context.json()) {
      terminal.json(finding.json());
    } else {
      terminal.labelled(
          finding.kind().isAlarm ? TextStyle.BAD : TextStyle.FAINT,
          pad(finding.kind().word(), 13),
          (finding.run() == null ? "" : finding.run() + ": ") + finding.detail());
    }
  }

  private void print(LedgerAudit.Totals totals) {
    AuditResult result = totals.result();
    List<String> limits = limits(totals);
    if (context.json()) {
      terminal.json(
          result
              .json()
              .with("open_runs", totals.open())
              .with("unsigned_runs", totals.unsigned())
              .with("entries", totals.entries())
              .with("limits", limits));
      return;
    }
    String found = result.problems() == 0 ? "no problem" : count(result.problems(), "problem");
    terminal.verdict(
        result.problems() == 0,
        "%s in %s and %d ledger entries."
            .formatted(found, count(result.runs(), "run"), totals.entries()));
    limits.forEach(terminal::line);
  }

  /** What this audit could not have found. */
  private static List<String> limits(LedgerAudit.Totals totals) {
    List<String> limits = new ArrayList<>();
    if (totals.entries() == 0 && totals.result().runs() > 0) {
      limits.add("The ledger is empty. A fleet's is in its store: give --config, and no --dir.");
    }
    if (totals.open() > 0) {
      limits.add(
          "Not sealed yet: %s. The ledger shows that such a run exists, but not what it holds."
              .formatted(count(totals.open(), "run")));
    }
    if (totals.unsigned() > 0) {
      limits.add(
          "Not signed: " + count(totals.unsigned(), "run") + ". " + LedgerChecklist.UNSIGNED + ".");
    }
    if (!totals.result().withKeys()) {
      limits.add("No --pubkey was given, so it was not checked who signed runs and checkpoints.");
    } else if (totals.signedEntries() < totals.entries()) {
      limits.add(
          "A signed checkpoint covers %d of the %d entries; `deliberate checkpoint` makes a new one."
              .formatted(totals.signedEntries(), totals.entries()));
    }
    if (!totals.result().withKeptCheckpoint()) {
      limits.add(
          LedgerChecklist.NO_KEPT_CHECKPOINT
              + ". Keep what `deliberate checkpoint` prints, and give it with --checkpoint.");
    }
    return limits;
  }
}

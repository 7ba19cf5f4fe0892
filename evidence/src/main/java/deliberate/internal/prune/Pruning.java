package deliberate.internal.prune;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.api.Outcome;
import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunReport;
import deliberate.internal.check.StoredRunsCheck;
import deliberate.internal.erasure.ErasedRun;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.RunLog;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.format.RecordContext;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import deliberate.internal.text.JsonFields;
import deliberate.internal.text.ReadableNumbers;
import java.io.IOException;
import java.security.DigestInputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the runs that meet every given condition, and removes the sealed ones. */
public record Pruning(
    RunSource source,
    @Nullable Instant before,
    @Nullable String conversation,
    @Nullable String principal) {
  private static final String EVENT = "prune";
  private static final int RUNS_A_LINE = 200;

  /** A run that matches, as the record of its removal describes it. */
  public record Match(String name, String sha256, long forks, String chain, boolean sealed) {
    public JsonFields json() {
      return new JsonFields()
          .with("run_id", RunSource.id(name))
          .with("sha256", sha256)
          .with("forks", forks)
          .with("chain", chain);
    }
  }

  /** Those of these runs that match. Records of earlier prunes and erasures never match. */
  public List<Match> find(List<String> names, Consumer<String> skipped) throws IOException {
    List<Match> matches = new ArrayList<>();
    StoredRunsCheck reports = new StoredRunsCheck(source, names.iterator(), skipped);
    for (RunReport run = reports.next(); run != null; run = reports.next()) {
      Instant last = run.counts().last();
      if (run.counts().of(RunCounts.Topic.EVENT).of(EVENT) == 0
          && run.counts().of(RunCounts.Topic.EVENT).of(ErasedRun.EVENT) == 0
          && (before == null || (last != null && last.isBefore(before)))
          && mentions(run.name(), RecordField.CONVERSATION, conversation)
          && mentions(run.name(), RecordField.PRINCIPAL_ID, principal)) {
        matches.add(describe(run.name()));
      }
    }
    return matches;
  }

  /**
   * Removes sealed runs, each after its hash is on record, and returns that record's run id.
   *
   * @param stored what {@code eraseStored} takes from the store, in words, or null for nothing
   */
  public String remove(
      List<Match> sealed,
      @Nullable String stored,
      Runnable eraseStored,
      Journal journal,
      Ledger ledger,
      String actor)
      throws IOException {
    RunLog log = journal.newRun();
    Outcome ending = Outcome.failure("Not all that is listed was removed");
    try {
      for (int from = 0; from < sealed.size(); from += RUNS_A_LINE) {
        List<Match> batch = sealed.subList(from, Math.min(sealed.size(), from + RUNS_A_LINE));
        log.record(
            event(journal, count(batch.size(), "run"), actor)
                .hashes("pruned", batch.stream().map(Match::json).toList()),
            Outcome.success(null));
        // The event, then the entries, then the removal: a kill in between raises no alarm.
        journal.shipNow();
        String event = log.currentId();
        ledger.append(
            batch.stream()
                .map(run -> new LedgerEntry.Pruned(RunSource.id(run.name()), event))
                .toList());
        for (Match run : batch) {
          source.delete(run.name());
        }
      }
      if (stored != null) {
        log.record(event(journal, stored, actor), Outcome.success(null));
        eraseStored.run();
      }
      ending = Outcome.success("Removed " + count(sealed.size(), "run"));
    } finally {
      log.end(ending);
    }
    return log.id();
  }

  private Fork event(Journal journal, String what, String actor) {
    return journal
        .fork(new RecordContext("prune runs", null, null), "cli")
        .event(EVENT, "prune " + what + grounds(), actor, false);
  }

  /** Names the kind of erasure but not the id, which is itself the person's data. */
  private String grounds() {
    return (principal == null ? "" : " of one principal")
        + (conversation == null ? "" : " of one conversation")
        + (before == null ? "" : " that ended before " + ReadableNumbers.time(before) + " UTC");
  }

  /** Reads the lines again, since a report keeps only so many ids. */
  private boolean mentions(String name, RecordField field, @Nullable String id) throws IOException {
    if (id == null) {
      return true;
    }
    try (RunReader reader = RunReader.brief(source.open(name))) {
      for (ParsedRecord entry = reader.nextRecord(); entry != null; entry = reader.nextRecord()) {
        if (entry.is(field, id)) {
          return true;
        }
      }
    }
    return false;
  }

  private Match describe(String name) throws IOException {
    var hashing = new DigestInputStream(source.open(name), Sha256.create());
    RunReport run = RunChecker.check(name, hashing, List.of());
    String hash = HexFormat.of().formatHex(hashing.getMessageDigest().digest());
    return new Match(name, hash, run.counts().forks(), run.integrity().word(), run.seal() != null);
  }
}

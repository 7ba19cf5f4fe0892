package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.check.RunSelection;
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.decision.DecisionDocuments;
import deliberate.internal.engine.StoreServices;
import deliberate.internal.index.FleetRuns;
import deliberate.internal.index.RunTerms;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.prune.Pruning;
import deliberate.internal.record.RunSource;
import deliberate.internal.store.ErasureRequest;
import deliberate.internal.text.JsonFields;
import deliberate.internal.text.TimeParser;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Removes sealed runs, and what the store holds of the same time, conversation or person. */
public final class PruneCommand extends BaseCommand {
  @Option(
      names = "--older-than",
      paramLabel = "AGE",
      description = "Runs that ended before this: 180d, or a date.")
  @Nullable String olderThan;

  @Option(
      names = "--conversation",
      paramLabel = "ID",
      description = "Runs with a line of this conversation.")
  @Nullable String conversation;

  @Option(names = "--principal", paramLabel = "ID", description = "Runs with a line of this user.")
  @Nullable String principal;

  @Option(names = "--dry-run", description = "List them, and remove nothing.")
  boolean dryRun;

  @Option(
      names = "--rescan",
      description = "First look at every run file for changes made by hand.")
  boolean rescan;

  private record Stored(long approvals, long histories, long decisions, long masked) {
    boolean isEmpty() {
      return approvals + histories + decisions + masked == 0;
    }

    String words() {
      return count(approvals, "approval")
          + (histories == 1 ? ", 1 history" : ", " + histories + " histories")
          + (masked == 0 ? "" : ", " + count(masked, "masked value"))
          + " and "
          + count(decisions, "decision");
    }

    JsonFields json(boolean removed) {
      return new JsonFields()
          .with("approvals", approvals)
          .with("decisions", decisions)
          .with("histories", histories)
          .withOptional("masked_values", masked == 0 ? null : masked)
          .with("removed", removed);
    }
  }

  @Override
  public Integer call() throws IOException {
    boolean ofSomeone = conversation != null || principal != null;
    if (olderThan == null && !ofSomeone) {
      throw CommandException.badInput(
          "say what to prune: --older-than 180d, --conversation ID or --principal ID");
    }
    if (olderThan != null && olderThan.strip().matches("\\d+ ?[mM]")) {
      throw CommandException.badInput(
          "\"" + olderThan + "\" could be minutes or months; write days, such as 180d, or 30min");
    }
    Instant before = olderThan == null ? null : TimeParser.since(olderThan, Instant.now());
    RunSource source = context.runs();
    try (IndexedRuns index = new IndexedRuns(source, false, terminal)) {
      prune(new Pruning(source, before, conversation, principal), index);
    }
    return OK;
  }

  private void prune(Pruning pruning, IndexedRuns index) throws IOException {
    Instant before = pruning.before();
    List<String> names =
        index.names(new RunSelection(List.of(), null, before), this::terms, rescan);
    boolean ofSomeone = conversation != null || principal != null;
    if (ofSomeone && !index.foundAllChanges()) {
      terminal.warn(
          "the index chose which runs to read; if run files were copied in or edited by hand, prune again with --rescan");
    }
    if (ofSomeone) {
      warnIfHistoriesHaveNoIndex();
    }
    List<Pruning.Match> matches = pruning.find(names, terminal::notice);
    List<Pruning.Match> sealed = matches.stream().filter(Pruning.Match::sealed).toList();
    Stored stored = eraseStored(before, true);
    String record = null;
    if (!dryRun && !(sealed.isEmpty() && stored.isEmpty())) {
      record =
          pruning.remove(
              sealed,
              stored.isEmpty() ? null : stored.words(),
              () -> eraseStored(before, false),
              context.engine().journal(),
              context.ledger(),
              System.getProperty("user.name"));
      index.reread(sealed.stream().map(Pruning.Match::name).toList());
    }
    matches.forEach(this::print);
    if (!context.json()) {
      terminal.line(
          (dryRun ? "Would remove " : "Removed ")
              + count(sealed.size(), "run")
              + (stored.isEmpty() ? "" : " and, from the store, " + stored.words())
              + (record == null ? "." : ". This is on record in " + record + "."));
      if (ofSomeone) {
        terminal.line(
            "Not reached: what other runs say of them, which `deliberate erase --value` replaces; "
                + (pruning.source() instanceof FleetRuns ? "other replicas' files; " : "")
                + EraseCommand.OUT_OF_REACH
                + ".");
      }
    } else if (!stored.isEmpty()) {
      terminal.json(stored.json(!dryRun));
    }
    if (ofSomeone && sealed.size() < matches.size()) {
      throw CommandException.failed(
          "the erasure is not complete, since an unsealed run is never removed; let its process end,"
              + " or run `deliberate recover` if it has died, then prune again");
    }
  }

  private void warnIfHistoriesHaveNoIndex() {
    StoreServices store = context.store();
    FleetStore fleet = store == null ? null : store.fleet();
    String problem = fleet == null ? null : fleet.subjectIndexProblem();
    if (problem != null) {
      terminal.warn("reading every history, since their index cannot be had: " + problem);
    }
  }

  private RunTerms terms() {
    return new RunTerms()
        .add(RunTerms.Field.USER, principal)
        .add(RunTerms.Field.CONVERSATION, conversation);
  }

  private Stored eraseStored(@Nullable Instant before, boolean onlyCount) {
    StoreServices store = context.store();
    ErasureRequest erasure = new ErasureRequest(before, conversation, principal, onlyCount);
    return store == null
        ? new Stored(0, 0, 0, 0)
        : new Stored(
            store.inbox().erase(erasure),
            store.eraseHistories(erasure),
            new DecisionDocuments(context.engine().api(PruneCommand.class)).erase(erasure),
            store.masked().erase(erasure));
  }

  private void print(Pruning.Match run) {
    String note = run.sealed() ? "" : "  kept, since it is not sealed";
    printResult(
        run.json().with("removed", run.sealed() && !dryRun),
        run.name() + "  " + count(run.forks(), "fork") + note);
  }
}

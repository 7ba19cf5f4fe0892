package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.Progress;
import deliberate.internal.decision.DecisionDocuments;
import deliberate.internal.engine.Engine;
import deliberate.internal.engine.StoreErasure;
import deliberate.internal.engine.StoreServices;
import deliberate.internal.erase.Erasing;
import deliberate.internal.erase.SideFiles;
import deliberate.internal.erase.ValueSearch;
import deliberate.internal.erasure.ErasedValue;
import deliberate.internal.index.FleetRuns;
import deliberate.internal.index.RunIndex;
import deliberate.internal.json.Json;
import deliberate.internal.record.RunSource;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.signing.VerifyingKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Replaces one value in the runs and the store, and says what it could not reach. */
public final class EraseCommand extends BaseCommand {
  /** What neither this command nor {@code prune} can see. */
  static final String OUT_OF_REACH =
      "export packs, backups, pages saved elsewhere, and what was sent to event sinks, webhooks,"
          + " Slack or a model";

  @Option(
      names = "--value",
      paramLabel = "TEXT",
      required = true,
      description = "What to erase, such as an address; - reads it from stdin.")
  String typed = "";

  @Option(names = "--dry-run", description = "List what would change, and change nothing.")
  boolean dryRun;

  @Option(
      names = "--pubkey",
      paramLabel = "PUB",
      description = "An earlier signing key of yours, whose runs may be sealed anew. Repeatable.")
  List<Path> keyFiles = new ArrayList<>();

  private record Stored(StoreErasure.Counts counts, long decisions) {
    static final Stored NONE = new Stored(new StoreErasure.Counts(0, 0, 0, 0), 0);

    /** Null for nothing. */
    @Nullable String words() {
      return counts.total() + decisions == 0
          ? null
          : String.join(
                  ", ",
                  count(counts.approvals(), "approval"),
                  counts.histories() == 1 ? "1 history" : counts.histories() + " histories",
                  count(counts.maskedValues(), "masked value"),
                  count(counts.webhookEvents(), "webhook event"))
              + " and "
              + count(decisions, "decision");
    }
  }

  @Override
  public Integer call() throws IOException {
    ErasedValue value = value();
    RunSource source = context.runs();
    Engine engine = context.engine();
    if (engine.store().fleet() != null && !(source instanceof FleetRuns)) {
      throw CommandException.badInput("a fleet's runs are erased in its database; leave out --dir");
    }
    // First, so that a wrong store.key stops it before anything has changed.
    Stored stored = eraseStored(value, true);
    ValueSearch.Found found = find(source, value);
    List<ValueSearch.Match> runs =
        found.matches().stream().filter(run -> run.obstacle() == null).toList();
    SideFiles sideFiles = new SideFiles(context.dir(), value);
    List<Path> files = sideFiles.disposable();
    String event = null;
    if (!dryRun) {
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
      if (!runs.isEmpty() || stored.words() != null) {
        event =
            new Erasing(source, engine.journal(), value)
                .erase(runs, found.unlisted(), stored.words(), System.getProperty("user.name"));
        stored = eraseStored(value, false);
      }
      engine.store().erasure().finish();
      engine.dropErased();
      Stream<String> rewritten = runs.stream().map(ValueSearch.Match::name);
      renewIndex(
          source, Stream.concat(rewritten, found.erasedBefore().stream()).distinct().toList());
    }
    found.matches().forEach(this::print);
    printTotals(runs.size(), stored, files.size(), event, notReached(found, sideFiles));
    if (runs.size() < found.matches().size() && !dryRun) {
      throw CommandException.failed(
          "the erasure is not complete; deal with each run that was not reached, then erase again");
    }
    return OK;
  }

  private ErasedValue value() throws IOException {
    String given = typed.equals("-") ? new String(terminal.in().readAllBytes(), UTF_8) : typed;
    String text = given.replace("\uFEFF", "").strip();
    if (text.length() < ErasedValue.SHORTEST || text.length() > ErasedValue.LONGEST) {
      throw CommandException.badInput(
          "--value must have from %d to %d characters, since it is replaced within words too"
              .formatted(ErasedValue.SHORTEST, ErasedValue.LONGEST));
    }
    if (text.indexOf('\uFFFD') >= 0) {
      throw CommandException.badInput(
          "--value has characters that could not be decoded; give it as UTF-8 on stdin, with --value -");
    }
    return new ErasedValue(text);
  }

  private ValueSearch.Found find(RunSource source, ErasedValue value) throws IOException {
    SigningKey key = context.engine().journal().signingKey();
    List<VerifyingKey> trusted =
        new ArrayList<>(keyFiles.stream().map(VerifyingKey::read).toList());
    if (key != null) {
      trusted.add(key.publicKey());
    }
    ValueSearch.Found found =
        new ValueSearch(source, context.ledger(), value, trusted)
            .find(new Progress(terminal, "searching runs"));
    if (key == null && !dryRun && found.matches().stream().anyMatch(ValueSearch.Match::isSigned)) {
      throw CommandException.failed(
          "the value is in signed runs, so nothing was erased; set journal.signing_key in the"
              + " config, since that signing key must vouch for the change");
    }
    return found;
  }

  private Stored eraseStored(ErasedValue value, boolean onlyCount) {
    StoreServices store = context.store();
    return store == null
        ? Stored.NONE
        : new Stored(
            store.erasure().erase(value, onlyCount),
            new DecisionDocuments(context.engine().api(EraseCommand.class))
                .erase(value, onlyCount, store.erasure()::voidApproval));
  }

  private static void renewIndex(RunSource source, List<String> names) throws IOException {
    try (RunIndex index = RunIndex.keptWith(source)) {
      if (index != null) {
        index.catchUp(false, done -> {});
        index.reread(names);
        index.dropDeleted();
      }
    }
  }

  private List<String> notReached(ValueSearch.Found found, SideFiles files) throws IOException {
    List<String> places = new ArrayList<>();
    if (found.keepers() > 0) {
      places.add(
          "a tool, verdict, rule, time or id in "
              + count(found.keepers(), "run")
              + ", which never change");
    }
    for (Path file : files.intents()) {
      places.add(file + ", until its process or `deliberate recover` clears it");
    }
    files.policies().forEach(file -> places.add(file + ", a policy that records name by its hash"));
    StoreServices store = context.engine().store();
    if (store.erasure().isInHalt(files.value())) {
      places.add("a halt, until it is lifted");
    }
    if (store.fleet() != null) {
      places.add(
          "runs that a replica has not shipped, and a stopped replica's files until it starts");
      places.add("PostgreSQL's old rows until it vacuums them, and its write-ahead log");
    }
    places.add(OUT_OF_REACH);
    return places;
  }

  private void print(ValueSearch.Match run) {
    String obstacle = run.obstacle();
    printResult(
        Json.object(
            "run_id", run.id(), "erased", obstacle == null && !dryRun, "obstacle", obstacle),
        run.name() + (obstacle == null ? "" : "  not reached: " + obstacle));
  }

  private void printTotals(
      int runs, Stored stored, int files, @Nullable String event, List<String> notReached) {
    printResult(
        Json.object(
            "runs",
            runs,
            "approvals",
            stored.counts().approvals(),
            "histories",
            stored.counts().histories(),
            "masked_values",
            stored.counts().maskedValues(),
            "webhook_events",
            stored.counts().webhookEvents(),
            "decisions",
            stored.decisions(),
            "files_deleted",
            files,
            "erased",
            !dryRun,
            "event",
            event,
            "not_reached",
            notReached),
        (dryRun ? "Would erase the value from " : "Erased the value from ")
            + count(runs, "run")
            + (files == 0 ? "" : ", " + count(files, "other file"))
            + (stored.words() == null ? "" : " and, in the store, " + stored.words())
            + (event == null ? "." : ". This is on record in " + event + "."),
        "Not reached:");
    notReached.forEach(place -> printUnlessJson("  " + place));
  }
}

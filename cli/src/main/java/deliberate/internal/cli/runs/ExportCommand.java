package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.Progress;
import deliberate.internal.config.JournalConfig;
import deliberate.internal.export.ExportRequest;
import deliberate.internal.export.LeftOutRuns;
import deliberate.internal.export.PackLedger;
import deliberate.internal.export.PackWriter;
import deliberate.internal.index.RunTerms;
import deliberate.internal.ledger.CheckpointTimestamp;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.merkle.Checkpoint;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.store.StoreException;
import deliberate.internal.text.JsonFields;
import deliberate.internal.text.TimeParser;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a pack for an auditor. */
public final class ExportCommand extends BaseCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "A folder of runs. Default: the config's.")
  @Nullable Path folder;

  @Option(names = "--out", required = true, paramLabel = "PACK", description = "A new folder.")
  Path out = Path.of("");

  @Mixin SelectionOptions options = new SelectionOptions();

  @Option(names = "--sign", paramLabel = "KEY", description = "Sign with this private key.")
  @Nullable Path keyFile;

  @Option(names = "--key-id", paramLabel = "ID", description = "A name for that key.")
  @Nullable String keyId;

  @Option(names = "--allow-broken", description = "Include runs whose chain is broken, marked so.")
  boolean allowBroken;

  @Option(
      names = "--at",
      paramLabel = "T",
      description = "The time to stamp the pack with. Default: now.")
  @Nullable String at;

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description = "Add a proof that the ledger extends this earlier checkpoint.")
  @Nullable Path earlier;

  @Override
  public Integer call() throws IOException {
    if (keyId != null && keyFile == null) {
      throw CommandException.badInput("--key-id names a key; add --sign KEY");
    }
    RunSource runs = context.runs(folder);
    PackWriter.Written pack;
    try (IndexedRuns index = new IndexedRuns(runs, folder != null, terminal)) {
      var request =
          new ExportRequest(
              runs,
              index,
              ledger(runs),
              options.selection(runs, index),
              keyFile == null ? null : SigningKey.read(keyFile),
              keyId,
              allowBroken,
              at == null ? Instant.now() : TimeParser.since(at, Instant.now()));
      List<String> names = index.names(request.selection(), RunTerms::new, true);
      pack = PackWriter.write(request, names, out, new Progress(terminal, "exporting"));
    }
    pack.notes().forEach(terminal::notice);
    String figures = count(pack.runs(), "run") + ", " + RecordDescription.headline(pack.total());
    LeftOutRuns leftOut = pack.leftOut();
    printResult(
        new JsonFields()
            .with("pack", out)
            .with("signed", keyFile != null)
            .with("runs", pack.runs())
            .withAll(pack.total().json())
            .withOptional("ledger", leftOut == null ? null : leftOut.json()),
        "Wrote " + out + (keyFile == null ? ", unsigned: " : ", signed: ") + figures + ".",
        leftOut == null
            ? "These runs have no ledger, so it cannot say how many it leaves out."
            : leftOut.sentence(),
        "Open " + out.resolve("replay/index.html") + " to read it.");
    return OK;
  }

  private @Nullable PackLedger ledger(RunSource runs) throws IOException {
    Checkpoint kept = earlier == null ? null : CheckpointFile.read(earlier);
    Ledger ledger = runs instanceof RunFolder files ? PackLedger.beside(files) : context.ledger();
    if (ledger == null) {
      if (kept != null) {
        throw CommandException.badInput(
            "there is no ledger beside " + runs.location() + "; leave out --checkpoint");
      }
      return null;
    }
    // The config's key signs only the config's own ledger.
    if (folder != null || (runs instanceof RunFolder && context.config().store().url() != null)) {
      return PackLedger.asItStands(ledger, kept);
    }
    JournalConfig journal = context.config().journal();
    if (journal.signingKey() != null && !Files.isReadable(journal.signingKey())) {
      return PackLedger.asItStands(ledger, kept);
    }
    try {
      Checkpoint checkpoint = context.engine().checkpointer().current().checkpoint();
      return new PackLedger(
          ledger, checkpoint, timestamp(ledger, checkpoint, journal.timestampUrl()), kept);
    } catch (StoreException e) {
      terminal.notice("no new checkpoint could be stored: " + e.getMessage());
      return PackLedger.asItStands(ledger, kept);
    }
  }

  private @Nullable CheckpointTimestamp timestamp(
      Ledger ledger, Checkpoint checkpoint, @Nullable URI authority) {
    try {
      return authority == null ? null : CheckpointTimestamp.obtain(ledger, checkpoint, authority);
    } catch (IOException e) {
      terminal.notice("the pack's checkpoint has no timestamp, since " + e.getMessage());
      return null;
    }
  }
}

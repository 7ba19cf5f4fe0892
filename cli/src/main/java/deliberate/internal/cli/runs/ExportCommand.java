package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.Progress;
import deliberate.internal.export.ExportRequest;
import deliberate.internal.export.PackWriter;
import deliberate.internal.index.RunTerms;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.text.JsonFields;
import deliberate.internal.text.TimeParser;
import java.io.IOException;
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

  @Override
  public Integer call() throws IOException {
    if (keyId != null && keyFile == null) {
      throw CommandException.badInput("--key-id names a key; add --sign KEY");
    }
    var request =
        new ExportRequest(
            context.runs(folder),
            options.selection(),
            keyFile == null ? null : SigningKey.read(keyFile),
            keyId,
            allowBroken,
            at == null ? Instant.now() : TimeParser.since(at, Instant.now()));
    List<String> names;
    try (IndexedRuns index = new IndexedRuns(request.source(), folder != null, terminal)) {
      names = index.names(request.selection(), RunTerms::new, true);
    }
    PackWriter.Written pack =
        PackWriter.write(request, names, out, new Progress(terminal, "exporting"));
    pack.notes().forEach(terminal::notice);
    String figures = count(pack.runs(), "run") + ", " + RecordDescription.headline(pack.total());
    printResult(
        new JsonFields()
            .with("pack", out)
            .with("signed", keyFile != null)
            .with("runs", pack.runs())
            .withAll(pack.total().json()),
        "Wrote " + out + (keyFile == null ? ", unsigned: " : ", signed: ") + figures + ".",
        "Open " + out.resolve("replay/index.html") + " to read it.");
    return OK;
  }
}

package deliberate.internal.cli.runs;

import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.export.ExportRequest;
import deliberate.internal.export.PackWriter;
import deliberate.internal.record.RunFolder;
import deliberate.internal.replay.RecordDescription;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.TimeParser;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a pack for an auditor. */
@Command
public final class ExportCommand implements Callable<Integer> {
  private final CommandContext context;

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

  ExportCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException {
    if (keyId != null && keyFile == null) {
      throw CommandException.badInput("--key-id names a key; add --sign KEY");
    }
    Terminal terminal = context.terminal();
    var request =
        new ExportRequest(
            folder == null ? context.runs() : RunFolder.at(folder),
            options.selection(),
            keyFile == null ? null : SigningKey.read(keyFile),
            keyId,
            allowBroken,
            at == null ? Instant.now() : TimeParser.since(at, Instant.now()));
    PackWriter.Written pack = PackWriter.write(request, out, new Progress(terminal, "exporting"));
    pack.notes().forEach(terminal::notice);
    if (context.json()) {
      Map<String, Object> json = new LinkedHashMap<>();
      json.put("pack", out.toString());
      json.put("signed", keyFile != null);
      json.put("runs", pack.runs());
      json.putAll(pack.total().json());
      terminal.json(json);
    } else {
      terminal.line(
          "Wrote "
              + out
              + (keyFile == null ? ", unsigned: " : ", signed: ")
              + ReadableNumbers.count(pack.runs(), "run")
              + ", "
              + RecordDescription.headline(pack.total())
              + ".");
      terminal.line("Open " + out.resolve("replay/index.html") + " to read it.");
    }
    return ExitCodes.OK;
  }
}

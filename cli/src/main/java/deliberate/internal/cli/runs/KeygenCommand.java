package deliberate.internal.cli.runs;

import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.export.KeyFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Makes a key pair. */
@Command
public final class KeygenCommand implements Callable<Integer> {
  private final CommandContext context;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "NAME",
      description = "Write NAME.key and NAME.pub.")
  Path name = Path.of("");

  KeygenCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException {
    KeyFiles keys = KeyFiles.generate(name);
    Terminal terminal = context.terminal();
    if (context.json()) {
      terminal.json(
          new TreeMap<>(Map.of("private_key", keys.privateKey(), "public_key", keys.publicKey())));
    } else {
      terminal.line(keys.privateKey() + "  keep secret; for journal.signing_key and export --sign");
      terminal.line(keys.publicKey() + "  hand out; for validate --pubkey and verify --pubkey");
    }
    return ExitCodes.OK;
  }
}

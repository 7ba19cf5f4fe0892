package deliberate.internal.cli.runs;

import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.export.PackSigner;
import deliberate.internal.signing.SigningKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Signs a pack after its export, so that the key need not be where the runs are. */
@Command
public final class SignCommand implements Callable<Integer> {
  private final CommandContext context;

  @Parameters(paramLabel = "PACK", description = "The pack's folder.")
  Path pack = Path.of("");

  @Option(names = "--key", required = true, paramLabel = "KEY", description = "The private key.")
  Path keyFile = Path.of("");

  @Option(names = "--key-id", paramLabel = "ID", description = "A name for that key.")
  @Nullable String keyId;

  SignCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException {
    Terminal terminal = context.terminal();
    SigningKey key = SigningKey.read(keyFile);
    PackSigner.sign(pack, key, keyId, new Progress(terminal, "verifying"));
    if (context.json()) {
      terminal.json(new TreeMap<>(Map.of("pack", pack, "signed_by", key.publicKey().base64())));
    } else {
      terminal.line("Signed " + pack + ".");
    }
    return ExitCodes.OK;
  }
}

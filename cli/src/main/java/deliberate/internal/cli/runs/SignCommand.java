package deliberate.internal.cli.runs;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.Progress;
import deliberate.internal.export.PackSigner;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.text.JsonFields;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Signs a pack after its export, so that the key need not be where the runs are. */
public final class SignCommand extends BaseCommand {
  @Parameters(paramLabel = "PACK", description = "The pack's folder.")
  Path pack = Path.of("");

  @Option(names = "--key", required = true, paramLabel = "KEY", description = "The private key.")
  Path keyFile = Path.of("");

  @Option(names = "--key-id", paramLabel = "ID", description = "A name for that key.")
  @Nullable String keyId;

  @Override
  public Integer call() throws IOException {
    SigningKey key = SigningKey.read(keyFile);
    PackSigner.sign(pack, key, keyId, new Progress(terminal, "verifying"));
    printResult(
        new JsonFields().with("pack", pack).with("signed_by", key.publicKey().base64()),
        "Signed " + pack + ".");
    return OK;
  }
}

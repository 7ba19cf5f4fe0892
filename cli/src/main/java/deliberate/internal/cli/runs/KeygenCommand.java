package deliberate.internal.cli.runs;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.export.KeyFiles;
import deliberate.internal.text.JsonFields;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** Makes a key pair. */
public final class KeygenCommand extends BaseCommand {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "NAME",
      description = "Write NAME.key and NAME.pub.")
  Path name = Path.of("");

  @Override
  public Integer call() throws IOException {
    KeyFiles keys = KeyFiles.generate(name);
    printResult(
        new JsonFields()
            .with("private_key", keys.privateKey())
            .with("public_key", keys.publicKey()),
        keys.privateKey() + "  keep secret; for journal.signing_key and export --sign",
        keys.publicKey() + "  hand out; for validate --pubkey and verify --pubkey");
    return OK;
  }
}

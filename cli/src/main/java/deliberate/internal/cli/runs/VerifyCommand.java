package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.Progress;
import deliberate.internal.export.PackReport;
import deliberate.internal.export.PackVerifier;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.text.JsonFields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks a pack. */
public final class VerifyCommand extends BaseCommand {
  @Parameters(paramLabel = "PACK", description = "The pack's folder.")
  Path pack = Path.of("");

  @Option(
      names = "--pubkey",
      paramLabel = "PUB",
      description = "Fail unless one of these keys signed it. Repeatable.")
  List<Path> keyFiles = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    List<VerifyingKey> keys = keyFiles.stream().map(VerifyingKey::read).toList();
    PackReport check = PackVerifier.verify(pack, keys, new Progress(terminal, "verifying"));
    if (context.json()) {
      terminal.json(json(check));
    } else if (check.ok()) {
      String counts = count(check.files(), "file") + " unchanged, " + count(check.runs(), "run");
      terminal.verdict(true, pack + "  " + counts);
      terminal.line("      " + signature(check));
    } else {
      terminal.verdict(false, pack.toString());
      for (PackReport.Problem problem : check.problems()) {
        terminal.line("      " + problem.file() + ": " + problem.message());
      }
    }
    return check.ok() ? OK : FAILED;
  }

  private String signature(PackReport check) {
    if (check.signedBy() == null) {
      return "It is unsigned, so this says nothing of who made it.";
    }
    String id = check.keyId() == null ? "" : " (" + check.keyId() + ")";
    return keyFiles.isEmpty()
        ? "Its signature holds, but anyone can sign: give --pubkey to check whose key it is."
        : "It was signed by a given key" + id + ".";
  }

  private JsonFields json(PackReport check) {
    return new JsonFields()
        .with("ok", check.ok())
        .with("files", check.files())
        .with("runs", check.runs())
        .withOptional("signed_by", check.signedBy())
        .withOptional("key_id", check.keyId())
        .with("trusted", check.ok() && !keyFiles.isEmpty())
        .with("problems", check.problems().stream().map(PackReport.Problem::json).toList());
  }
}

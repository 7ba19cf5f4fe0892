package deliberate.internal.cli.runs;

import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.export.PackReport;
import deliberate.internal.export.PackVerifier;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks a pack. */
@Command
public final class VerifyCommand implements Callable<Integer> {
  private final CommandContext context;

  @Parameters(paramLabel = "PACK", description = "The pack's folder.")
  Path pack = Path.of("");

  @Option(
      names = "--pubkey",
      paramLabel = "PUB",
      description = "Fail unless one of these keys signed it. Repeatable.")
  List<Path> keyFiles = new ArrayList<>();

  VerifyCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException {
    Terminal terminal = context.terminal();
    List<VerifyingKey> keys = keyFiles.stream().map(VerifyingKey::read).toList();
    PackReport check = PackVerifier.verify(pack, keys, new Progress(terminal, "verifying"));
    if (context.json()) {
      terminal.line(json(check));
    } else if (check.ok()) {
      String counts =
          ReadableNumbers.count(check.files(), "file")
              + " unchanged, "
              + ReadableNumbers.count(check.runs(), "run");
      terminal
          .out()
          .println(
              terminal.paint(TextStyle.GOOD, "OK    ") + VisibleText.line(pack + "  " + counts));
      terminal.line("      " + signature(check));
    } else {
      terminal
          .out()
          .println(terminal.paint(TextStyle.BAD, "FAIL  ") + VisibleText.line(pack.toString()));
      for (PackReport.Problem problem : check.problems()) {
        terminal.line("      " + problem.file() + ": " + problem.message());
      }
    }
    return check.ok() ? ExitCodes.OK : ExitCodes.FAILED;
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

  private String json(PackReport check) {
    return new JsonWriter()
        .begin()
        .field("ok", check.ok())
        .field("files", check.files())
        .field("runs", check.runs())
        .field("signed_by", check.signedBy())
        .field("key_id", check.keyId())
        .field("trusted", check.ok() && !keyFiles.isEmpty())
        .field(
            "problems",
            check.problems().stream()
                .map(
                    problem ->
                        new TreeMap<>(Map.of("file", problem.file(), "message", problem.message())))
                .toList())
        .end()
        .toString();
  }
}

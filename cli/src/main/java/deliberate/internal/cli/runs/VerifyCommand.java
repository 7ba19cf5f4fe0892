package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.Progress;
import deliberate.internal.export.PackReport;
import deliberate.internal.export.PackTrust;
import deliberate.internal.export.PackVerifier;
import deliberate.internal.export.ProofReport;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.text.JsonFields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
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

  @Option(
      names = "--journal-pubkey",
      paramLabel = "PUB",
      description = "Fail unless one of these keys signed its checkpoint. Repeatable.")
  List<Path> journalKeyFiles = new ArrayList<>();

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description = "Fail unless its checkpoint extends this earlier one.")
  @Nullable Path earlier;

  @Override
  public Integer call() throws IOException {
    List<VerifyingKey> keys = keyFiles.stream().map(VerifyingKey::read).toList();
    List<VerifyingKey> journalKeys = journalKeyFiles.stream().map(VerifyingKey::read).toList();
    var trust =
        new PackTrust(keys, journalKeys, earlier == null ? null : CheckpointFile.read(earlier));
    PackReport check = PackVerifier.verify(pack, trust, new Progress(terminal, "verifying"));
    if (context.json()) {
      terminal.json(json(check));
    } else if (check.ok()) {
      String counts = count(check.files(), "file") + " unchanged, " + count(check.runs(), "run");
      terminal.verdict(true, pack + "  " + counts);
      terminal.line("      " + signature(check));
      ledger(check).forEach(line -> terminal.line("      " + line));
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

  private List<String> ledger(PackReport check) {
    ProofReport proofs = check.proofs();
    if (proofs == null) {
      return List.of("It has no checkpoint, so it says nothing of runs that it leaves out.");
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        "Its checkpoint lists %d of its %s as sealed, unchanged%s.%s"
            .formatted(
                proofs.proved(),
                count(check.runs(), "run"),
                proofs.erased() == 0 ? "" : " but for an erasure in " + proofs.erased(),
                proofs.proved() == check.runs() ? "" : " The rest were open or unlisted."));
    if (!journalKeyFiles.isEmpty()) {
      lines.add("The checkpoint was signed by a given journal key.");
    } else if (proofs.checkpoint().signatures().isEmpty()) {
      lines.add("The checkpoint is unsigned, so anyone could have made it.");
    } else {
      lines.add("The checkpoint's signature was not checked: give --journal-pubkey.");
    }
    if (earlier != null) {
      lines.add("The checkpoint extends the given one.");
    }
    if (proofs.timestamp() != null) {
      lines.add(
          "Its timestamp says "
              + proofs.timestamp()
              + "; check who signed that with `openssl ts -verify`.");
    }
    if (proofs.leftOut() != null) {
      lines.add(proofs.leftOut().sentence() + " That is its maker's count.");
    }
    return lines;
  }

  private static JsonFields json(ProofReport proofs) {
    return new JsonFields()
        .with("origin", proofs.checkpoint().origin())
        .with("size", proofs.checkpoint().size())
        .with("proved_runs", proofs.proved())
        .with("erased_runs", proofs.erased())
        .withOptional("timestamp", proofs.timestamp())
        .withAll(proofs.leftOut() == null ? new JsonFields() : proofs.leftOut().json());
  }

  private JsonFields json(PackReport check) {
    return new JsonFields()
        .with("ok", check.ok())
        .with("files", check.files())
        .with("runs", check.runs())
        .withOptional("signed_by", check.signedBy())
        .withOptional("key_id", check.keyId())
        .with("trusted", check.ok() && !keyFiles.isEmpty())
        .withOptional("ledger", check.proofs() == null ? null : json(check.proofs()))
        .with("problems", check.problems().stream().map(PackReport.Problem::json).toList());
  }
}

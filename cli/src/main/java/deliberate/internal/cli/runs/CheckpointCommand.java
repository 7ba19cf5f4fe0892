package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.audit.Adoption;
import deliberate.internal.audit.CheckpointCheck;
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.ledger.CheckpointTimestamp;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.ledger.StoredCheckpoint;
import deliberate.internal.record.RunFolder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Prints the ledger's newest checkpoint, for an auditor to keep. */
public final class CheckpointCommand extends BaseCommand {
  @Option(
      names = "--timestamp",
      paramLabel = "FILE",
      description = "Save its RFC 3161 timestamp here.")
  @Nullable Path timestampFile;

  @Override
  public Integer call() throws IOException {
    URI authority = context.config().journal().timestampUrl();
    if (timestampFile != null && authority == null) {
      throw CommandException.badInput("--timestamp needs an authority; set journal.timestamp_url");
    }
    if (context.runs() instanceof RunFolder) {
      if (context.config().store().url() != null) {
        throw CommandException.badInput("a fleet's ledger is in its store, so leave out --dir");
      }
      if (!Files.isDirectory(context.dir())) {
        throw CommandException.badInput(
            "there is no ledger in " + context.dir() + "; name it with --config or --dir");
      }
    }
    Ledger ledger = context.ledger();
    var check =
        new CheckpointCheck(
            ledger,
            List.of(),
            finding -> {
              if (finding.kind().isAlarm) {
                throw CommandException.failed(
                    "no checkpoint was made, since "
                        + finding.detail()
                        + "; run `deliberate audit`");
              }
            });
    check.check(Map.of());
    long adopted = Adoption.adoptAll(ledger, context.runs(), check.entries());
    if (adopted > 0) {
      terminal.notice("adopted " + count(adopted, "run") + " in the first release's format");
    }
    StoredCheckpoint newest = context.engine().checkpointer().current();
    CheckpointTimestamp timestamp = null;
    try {
      if (authority != null) {
        timestamp = CheckpointTimestamp.obtain(ledger, newest.checkpoint(), authority);
      }
    } catch (IOException e) {
      terminal.notice("this checkpoint has no timestamp, since " + e.getMessage());
    }
    if (timestamp != null && timestampFile != null) {
      Files.write(timestampFile, timestamp.reply());
    }
    if (context.json()) {
      terminal.json(timestamp == null ? newest.summary() : timestamp.summary(newest));
    } else {
      // The signature covers these very bytes, whatever the terminal's encoding and line end.
      terminal.out().writeBytes(newest.checkpoint().note().getBytes(UTF_8));
    }
    if (!newest.isSigned()) {
      terminal.notice("this checkpoint is not signed; set journal.signing_key to sign it");
    }
    return timestamp == null && timestampFile != null ? FAILED : OK;
  }
}

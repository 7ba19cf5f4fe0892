package deliberate.internal.cli.runs;

import deliberate.internal.cli.Cli;
import deliberate.internal.cli.CommandException;
import deliberate.internal.cli.Invocation;
import deliberate.internal.cli.Terminal;
import deliberate.internal.prune.Pruning;
import deliberate.internal.text.Moments;
import deliberate.internal.text.Words;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Removes sealed runs. */
@Command
public final class PruneCommand implements Callable<Integer> {
  private final Invocation invocation;
  private final Terminal terminal;

  @Option(
      names = "--older-than",
      paramLabel = "AGE",
      description = "Runs that ended before this: 180d, or a date.")
  @Nullable String olderThan;

  @Option(
      names = "--conversation",
      paramLabel = "ID",
      description = "Runs with a line of this conversation.")
  @Nullable String conversation;

  @Option(names = "--principal", paramLabel = "ID", description = "Runs with a line of this user.")
  @Nullable String principal;

  @Option(names = "--dry-run", description = "List them, and remove nothing.")
  boolean dryRun;

  PruneCommand(Invocation invocation) {
    this.invocation = invocation;
    this.terminal = invocation.terminal();
  }

  @Override
  public Integer call() throws IOException {
    boolean erasure = conversation != null || principal != null;
    if (olderThan == null && !erasure) {
      throw CommandException.badInput(
          "say what to prune: --older-than 180d, --conversation ID or --principal ID");
    }
    if (olderThan != null && olderThan.strip().matches("\\d+ ?[mM]")) {
      throw CommandException.badInput(
          "\"" + olderThan + "\" could be minutes or months; write days, such as 180d, or 30min");
    }
    Instant before = olderThan == null ? null : Moments.since(olderThan, Instant.now());
    Pruning pruning = new Pruning(invocation.runs(), before, conversation, principal);
    List<Pruning.Match> matches = pruning.find(terminal::notice);
    List<Pruning.Match> sealed = matches.stream().filter(Pruning.Match::sealed).toList();
    String record = dryRun || sealed.isEmpty() ? null : remove(pruning, sealed);
    matches.forEach(this::print);
    if (!invocation.json()) {
      terminal.line(
          (dryRun ? "Would remove " : "Removed ")
              + Words.count(sealed.size(), "run")
              + (record == null ? "." : ". The hashes are on record in " + record + "."));
    }
    if (erasure && sealed.size() < matches.size()) {
      throw CommandException.failed(
          "the erasure is not complete, since an unsealed run is never removed; let its process end,"
              + " or run `deliberate recover` if it has died, then prune again");
    }
    return Cli.OK;
  }

  private String remove(Pruning pruning, List<Pruning.Match> sealed) throws IOException {
    return pruning.remove(sealed, invocation.engine().journal(), System.getProperty("user.name"));
  }

  private void print(Pruning.Match run) {
    if (invocation.json()) {
      Map<String, Object> json = run.json();
      json.put("removed", run.sealed() && !dryRun);
      terminal.json(json);
    } else {
      terminal.line(
          run.name()
              + "  "
              + Words.count(run.forks(), "fork")
              + (run.sealed() ? "" : "  kept, since it is not sealed"));
    }
  }
}

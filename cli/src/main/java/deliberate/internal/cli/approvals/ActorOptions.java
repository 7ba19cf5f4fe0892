package deliberate.internal.cli.approvals;

import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.config.Config;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Who does something at the command line, by their own word, and why. */
public final class ActorOptions {
  @Option(
      names = "--as",
      paramLabel = "NAME",
      description = "Your name, recorded as unverified. Default: your login.")
  String name = System.getProperty("user.name");

  @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the record.")
  @Nullable String reason;

  public @Nullable String reason() {
    return reason;
  }

  /** With no config, as with only {@code --dir}, the approval says what its maker's was. */
  public static void checkMayAnswer(CommandContext context, String approvalId) {
    Config config = context.config();
    if (config.file() == null
        ? context.inbox().isKeptFromCli(approvalId)
        : !config.approvals().cli()) {
      throw CommandException.failed(
          "approvals.cli is false, so the command line takes no answers; use the console");
    }
  }

  public String name() {
    if (name.isBlank()) {
      throw CommandException.badInput("--as needs a name");
    }
    return name.strip();
  }
}

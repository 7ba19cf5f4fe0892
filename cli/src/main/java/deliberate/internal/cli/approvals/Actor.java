package deliberate.internal.cli.approvals;

import deliberate.internal.cli.CommandException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Who does something at the command line, by their own word, and why. */
public final class Actor {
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

  public String name() {
    if (name.isBlank()) {
      throw CommandException.badInput("--as needs a name");
    }
    return name.strip();
  }
}

package deliberate.internal.cli.command;

/** Ends a command with a message on stderr and no stack trace. */
public final class CommandException extends RuntimeException {
  private final int exitCode;

  private CommandException(int exitCode, String message) {
    super(message);
    this.exitCode = exitCode;
  }

  /** A check or action failed: exit 1. */
  public static CommandException failed(String message) {
    return new CommandException(BaseCommand.FAILED, message);
  }

  /** The usage or input is wrong: exit 2. */
  public static CommandException badInput(String message) {
    return new CommandException(BaseCommand.BAD_INPUT, message);
  }

  public int exitCode() {
    return exitCode;
  }
}

package deliberate.internal.cli.command;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** What every command extends. Its {@code call} returns the exit code. */
@Command
public abstract class BaseCommand implements Callable<Integer> {
  public static final int OK = 0;
  public static final int FAILED = 1;
  public static final int BAD_INPUT = 2;

  @SuppressWarnings("NullAway.Init")
  protected CommandContext context;

  @SuppressWarnings("NullAway.Init")
  protected Terminal terminal;

  /** Comes before {@code call}. */
  public final BaseCommand bind(CommandContext context) {
    this.context = context;
    this.terminal = context.terminal();
    return this;
  }

  /** What the user is shown in place of a failure of this command or its subcommands. */
  public Exception explain(Exception failure) {
    return failure;
  }

  /** Prints the value with {@code --json}, and otherwise the lines. */
  protected final void printResult(Object json, String... lines) {
    if (context.json()) {
      terminal.json(json);
    } else {
      printUnlessJson(lines);
    }
  }

  /** Prints lines that have no counterpart in JSON, such as a total. */
  protected final void printUnlessJson(String... lines) {
    if (!context.json()) {
      for (String line : lines) {
        terminal.line(line);
      }
    }
  }
}

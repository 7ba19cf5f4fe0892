package deliberate.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.cli.runs.RunsCommand;
import deliberate.internal.record.ParserWarmUp;
import deliberate.internal.text.VisibleText;
import deliberate.internal.yaml.ConfigException;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;

/** The command line: finds the command, runs it, and turns what it throws into an exit code. */
public final class Cli {

  private Cli() {}

  public static void main(String[] args) {
    System.exit(run(args));
  }

  public static int run(String[] args) {
    if (List.of(args).contains("runs")) {
      ParserWarmUp.begin();
    }
    boolean colour =
        System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
            && !"dumb".equals(System.getenv("TERM"))
            && onTerminal();
    return run(
        new Terminal(System.in, utf8(FileDescriptor.out), utf8(FileDescriptor.err), colour), args);
  }

  public static int run(Terminal terminal, String... args) {
    try {
      return dispatch(terminal, new ArrayList<>(List.of(args)));
    } catch (CommandException e) {
      terminal.warn(String.valueOf(e.getMessage()));
      return e.exitCode();
    } catch (ConfigException | IllegalArgumentException e) {
      terminal.warn(String.valueOf(e.getMessage()));
      return BaseCommand.BAD_INPUT;
    } catch (UncheckedIOException e) {
      return report(terminal, e.getCause() == null ? new IOException(e) : e.getCause());
    } catch (IOException e) {
      return report(terminal, e);
    } catch (OutOfMemoryError e) {
      terminal.warn(
          "the input needs more than this JVM's %s MiB of heap; give it more, as with JDK_JAVA_OPTIONS=-Xmx1g"
              .formatted(Runtime.getRuntime().maxMemory() >> 20));
      return BaseCommand.FAILED;
    } catch (Exception e) {
      terminal.warn(e.getMessage() == null ? e.toString() : e.getMessage());
      if (System.getenv("DELIBERATE_DEBUG") != null) {
        e.printStackTrace(terminal.err());
      }
      return BaseCommand.FAILED;
    } finally {
      terminal.out().flush();
    }
  }

  private static int dispatch(Terminal terminal, List<String> args) throws Exception {
    int at = commandIndex(args);
    if (at >= args.size()) {
      boolean asked = args.contains("--help") || args.contains("-h");
      usage(asked ? terminal.out() : terminal.err());
      return asked ? BaseCommand.OK : BaseCommand.BAD_INPUT;
    }
    String name = args.remove(at);
    if (name.equals("help")) {
      args.add("--help");
      return dispatch(terminal, args);
    }
    // A garbled reason must not keep the emergency switch from working.
    if (!name.equalsIgnoreCase("halt")) {
      refuseGarbled(args);
    }
    CommandContext context = new CommandContext(terminal);
    try {
      // Starting picocli takes longer than listing a small folder.
      if (name.equals("runs") && context.takeShared(args)) {
        return new RunsCommand().bind(context).call();
      }
      return new ArgumentParser(context).execute(find(name), args);
    } finally {
      context.close();
    }
  }

  /** The JVM decodes arguments by the locale, and puts U+FFFD for what that lacks. */
  private static void refuseGarbled(List<String> args) {
    for (String arg : args) {
      if (arg.indexOf('\uFFFD') >= 0) {
        throw CommandException.badInput(
            "\"%s\" has characters that this locale cannot pass on; set LC_ALL=C.UTF-8"
                .formatted(VisibleText.line(arg)));
      }
    }
  }

  /** Shared options may come before the command. */
  private static int commandIndex(List<String> args) {
    int at = 0;
    while (at < args.size() && args.get(at).startsWith("-") && !args.get(at).equals("--version")) {
      at += args.get(at).equals("--config") || args.get(at).equals("--dir") ? 2 : 1;
    }
    return at;
  }

  private static Commands.Entry find(String name) {
    for (Commands.Entry entry : Commands.ALL) {
      if (entry.name().equalsIgnoreCase(name.equals("--version") ? "version" : name)) {
        return entry;
      }
    }
    List<String> names = Commands.ALL.stream().map(Commands.Entry::name).toList();
    throw CommandException.badInput(
        "unknown command \"%s\"; the commands are %s"
            .formatted(VisibleText.line(name), String.join(", ", names)));
  }

  private static void usage(PrintStream out) {
    out.println("Usage: deliberate [--config FILE] [--dir DIR] [--json] COMMAND\n");
    for (Commands.Entry entry : Commands.ALL) {
      out.printf("  %-10s %s%n", entry.name(), entry.summary());
    }
    out.println("\n`deliberate COMMAND --help` lists a command's options.");
    out.println("To guard an application: java -javaagent:deliberate.jar[=FILE] ...");
  }

  /** The JDK's messages for these hold only the path. */
  private static int report(Terminal terminal, IOException e) {
    if (e instanceof NoSuchFileException) {
      terminal.warn(e.getMessage() + ": there is no such file or folder; check the path");
      return BaseCommand.BAD_INPUT;
    }
    if (e instanceof FileAlreadyExistsException) {
      terminal.warn(e.getMessage() + ": it already exists; move it, or choose another name");
      return BaseCommand.BAD_INPUT;
    }
    terminal.warn(
        e.getMessage() + (e instanceof AccessDeniedException ? ": permission denied" : ""));
    return BaseCommand.FAILED;
  }

  /** Java 22 to 24 have a console even when redirected, and a method that tells. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean onTerminal() {
    Console console = System.console();
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException e) {
      return true;
    }
  }

  private static PrintStream utf8(FileDescriptor stream) {
    return new PrintStream(new FileOutputStream(stream), true, UTF_8);
  }
}

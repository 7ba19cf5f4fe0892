package deliberate.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.cli.command.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;

/** One run of the command line in this JVM. */
public record CliRun(int exit, String out, String err) {
  public static CliRun of(Object... args) {
    return withInput("", args);
  }

  public static CliRun withInput(String stdin, Object... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var terminal =
        new Terminal(
            new ByteArrayInputStream(stdin.getBytes(UTF_8)),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            false);
    int exit = Cli.run(terminal, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new CliRun(exit, out.toString(UTF_8), err.toString(UTF_8));
  }
}

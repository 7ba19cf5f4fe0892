package deliberate.internal.pack;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.shell.Command;
import deliberate.internal.shell.ProgramName;
import deliberate.internal.table.TableLine;
import deliberate.internal.yaml.ConfigException;
import deliberate.internal.yaml.YamlNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The rows that a rule adds under {@code commands} and {@code files}. */
final class OwnCommands {
  private static final String HEADING = "runs a command that the policy lists";
  private static final int MAX_BYTES = 1 << 20;

  /** The rows of the files, each with its heading, as {@code commands} would take them. */
  final List<String> fromFiles = new ArrayList<>();

  private final List<TableLine> rows = new ArrayList<>();
  private final CommandTable table;

  OwnCommands(PackOptions options) {
    for (YamlNode item : options.rule().get("commands").oneOrMore()) {
      String text = item.text("");
      String file = item.where().substring(0, item.where().lastIndexOf(':'));
      // The lines of a block start below its key.
      add(item, file, item.line() + (text.endsWith("\n") ? 1 : 0), text);
    }
    int inConfig = rows.size();
    for (YamlNode item : options.rule().get("files").oneOrMore()) {
      Path path = item.path(options.base());
      if (path != null) {
        add(item, item.written(), 1, read(item, path));
      }
    }
    for (TableLine row : rows.subList(inConfig, rows.size())) {
      String programs = String.join(" ", row.names());
      fromFiles.add("[" + row.heading() + "]\n" + programs + " : " + String.join(" ", row.words()));
    }
    table = new CommandTable(rows);
  }

  /** Only help is excused: a program of your own may ignore {@code --dry-run}. */
  PackFinding judge(Command command) {
    PackFinding.Match match = rows.isEmpty() ? null : table.find(command);
    return match == null || asksForHelp(command) ? PackFinding.nothing() : match;
  }

  private static boolean asksForHelp(Command command) {
    List<String> arguments = command.arguments();
    return command.has("--help")
        || (!arguments.isEmpty() && arguments.get(arguments.size() - 1).equals("-h"));
  }

  private void add(YamlNode item, String file, int firstLine, String text) {
    try {
      for (TableLine row : TableLine.parse(file, firstLine, HEADING, text)) {
        row.require(!row.isList(), "lists are not read here; write programs : terms");
        row.require(
            !String.join("", row.words()).matches(".*[\"'\u2018-\u201d].*"),
            "a term is one word, with no quotes");
        row.require(
            Stream.concat(row.names().stream(), row.words().stream())
                .flatMapToInt(String::chars)
                .noneMatch(Character::isISOControl),
            "the row holds a control character, so it would never match; type it again");
        for (String program : row.names()) {
          row.require(
              ProgramName.of(program).equals(program) && !program.matches(".*[*|,\"'].*"),
              "write each program's bare name, with no folder, pattern or ending such as .exe");
        }
        CommandTable.check(row);
        rows.add(row);
      }
    } catch (ConfigException e) {
      item.problem(String.valueOf(e.getMessage()).replace(item.where() + ": ", ""));
    }
  }

  private static String read(YamlNode item, Path path) {
    try (InputStream in = Files.newInputStream(path)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length == 0) {
        item.problem(path + " is empty; write a row or a # comment in it");
        return "";
      } else if (bytes.length <= MAX_BYTES) {
        boolean wide = bytes.length > 1 && (bytes[0] & 0xfe) == 0xfe;
        return new String(bytes, wide ? UTF_16 : UTF_8);
      }
      item.problem(path + " is larger than 1 MiB; split it");
    } catch (NoSuchFileException e) {
      item.problem("there is no file " + path + "; a relative path starts at the config's folder");
    } catch (IOException e) {
      item.problem(path + " cannot be read (" + e.getMessage() + "); name a readable file");
    }
    return "";
  }
}

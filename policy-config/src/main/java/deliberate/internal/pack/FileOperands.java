package deliberate.internal.pack;

import deliberate.internal.pack.FileUse.Kind;
import deliberate.internal.shell.Command;
import deliberate.internal.shell.Command.Redirection;
import deliberate.internal.shell.ShellReader;
import deliberate.internal.table.Table;
import deliberate.internal.table.TableLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Knows which of a command's words are files, and what the command does to them. */
final class FileOperands {
  private static final Table TABLE = new Table("file-operands.txt");
  private static final Set<String> TAKES_TEXT = TABLE.list("TAKES_TEXT");
  private static final Set<String> PATTERN_FIRST = TABLE.list("PATTERN_FIRST");
  private static final Set<String> READS = TABLE.list("READS");
  private static final Set<String> COPIES = TABLE.list("COPIES");
  private static final Set<String> WRITES = TABLE.list("WRITES");
  private static final Set<String> REMOVES = TABLE.list("REMOVES");
  private static final Set<String> NAMES = TABLE.list("NAMES");
  private static final Set<String> TEXT_OPTIONS = TABLE.list("TEXT_OPTIONS");
  private static final Set<String> OUTPUT_OPTIONS = TABLE.list("OUTPUT_OPTIONS");
  private static final Table.Rows<String[]> ALSO_WRITES = TABLE.oneRowEach(TableLine::options);
  private static final Set<String> TAKES_TARGET_FOLDER = TABLE.list("TAKES_TARGET_FOLDER");
  private static final Set<String> EDITS_IN_PLACE = TABLE.list("EDITS_IN_PLACE");

  /** A copy's target is repeated for each source, so its length is bounded. */
  private static final int MAX_TARGET = 255;

  private FileOperands() {}

  /** {@code possible} gets the words that may be files which an unknown program reads. */
  static void collect(Command command, List<FileUse> files, List<FileUse> possible) {
    for (Redirection redirection : command.around().redirections()) {
      Kind kind = redirection.mode() == Redirection.Mode.READ ? Kind.READ : Kind.WRITE;
      add(command, redirection.path(), kind, files);
    }
    String program = command.program();
    boolean sources = program.equals("source") || program.equals(".");
    if (TAKES_TEXT.contains(program)
        || (ShellReader.runsCode(program) && !sources && !command.has("-i"))
        || ShellReader.wraps(command)) {
      return;
    }
    String target = COPIES.contains(program) ? target(command) : "";
    add(command, target, Kind.WRITE, files);
    Kind known = kind(command);
    boolean takesFiles =
        known != Kind.READ
            || READS.contains(program)
            || COPIES.contains(program)
            || PATTERN_FIRST.contains(program);
    boolean patternDue = PATTERN_FIRST.contains(program) && !command.has("-e", "-f", "--regexp");
    boolean identifies =
        program.startsWith("ssh") || program.equals("scp") || program.equals("sftp");
    List<String> arguments = command.arguments();
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      String before = i == 0 ? "" : arguments.get(i - 1);
      int equals = word.indexOf('=');
      if (equals > 0 && (word.startsWith("-") || !takesFiles)) {
        before = word.substring(0, equals);
        word = word.substring(equals + 1);
      } else if (Command.isOption(word)) {
        continue;
      }
      if (TEXT_OPTIONS.contains(before)
          || (before.equals("-e") && takesFiles)
          || (before.equals("-i") && identifies)
          || (before.startsWith("-") && isNumber(word))
          || (COPIES.contains(program) && command.isValue(i))) {
        continue;
      }
      if (patternDue) {
        patternDue = false;
      } else if (word.equals("{}")) {
        found(command, known, files);
      } else if (takesFiles && !program.equals("for")) {
        if (target.isEmpty()) {
          add(command, word, known, files);
        } else if (!word.equals(target)) {
          add(command, word, Kind.READ, files);
          // The target may be a folder, in which the copy keeps its name.
          if (!target.endsWith(word) && target.length() <= MAX_TARGET) {
            String name = word.substring(word.lastIndexOf('/') + 1);
            add(command, target + "/" + name, Kind.WRITE, files);
          }
        }
      } else if (word.indexOf(' ') < 0 && !word.contains("://")) {
        String path = word.startsWith("@") ? word.substring(1) : word;
        boolean output = OUTPUT_OPTIONS.contains(before) && path.contains(".");
        boolean sent = word.startsWith("@") && CloudGrammar.isHttpClient(program);
        boolean unseen =
            (program.equals("git") && !arguments.contains("show"))
                || (program.equals("openssl") && arguments.get(0).equals("x509"));
        if (output || sent || FileUse.looksLikePath(path) || CredentialRead.isCredential(path)) {
          add(command, path, output ? Kind.WRITE : unseen ? Kind.NAME : Kind.READ, files);
        } else if (!unseen && (path.contains(".") || path.contains("/"))) {
          add(command, path, Kind.READ, possible);
        }
      }
    }
    if (program.equals("find") && arguments.contains("-delete")) {
      search(command, Kind.REMOVE, files);
    }
    String[] outputs = ALSO_WRITES.first(program);
    if (outputs != null) {
      command.values(outputs).forEach(path -> add(command, path, Kind.WRITE, files));
    }
  }

  /** Where a copy goes: the folder given with {@code -t}, or else its last operand. */
  private static String target(Command copy) {
    List<String> folders =
        TAKES_TARGET_FOLDER.contains(copy.program())
            ? copy.values("-t", "--target-directory")
            : List.of();
    List<String> candidates = folders.isEmpty() ? copy.operands() : folders;
    return candidates.isEmpty() ? "" : candidates.get(candidates.size() - 1);
  }

  private static boolean isNumber(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (!Character.isDigit(word.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  private static Kind kind(Command command) {
    String program = command.program();
    if (REMOVES.contains(program)) {
      return Kind.REMOVE;
    }
    boolean inPlace = EDITS_IN_PLACE.contains(program) && command.has("-i", "--in-place");
    return inPlace || WRITES.contains(program)
        ? Kind.WRITE
        : NAMES.contains(program) ? Kind.NAME : Kind.READ;
  }

  private static void found(Command command, Kind kind, List<FileUse> files) {
    Command upstream = command.around().upstream();
    if (upstream != null && upstream.program().equals("find")) {
      search(upstream, kind, files);
    }
  }

  /** What a {@code find} selects, as a pattern below its first folder. */
  private static void search(Command find, Kind kind, List<FileUse> files) {
    List<String> roots = roots(find);
    for (String name : find.values("-name", "-iname")) {
      add(find, roots.get(0) + "/" + name, kind, files);
    }
  }

  /** The folders in which a {@code find} starts. */
  static List<String> roots(Command find) {
    List<String> roots = new ArrayList<>();
    for (String word : find.arguments()) {
      if (!word.startsWith("-") && !word.equals("(") && !word.equals("!")) {
        roots.add(word);
      } else if (word.length() != 2 || !roots.isEmpty()) {
        break;
      }
    }
    return roots.isEmpty() ? List.of(".") : roots;
  }

  private static void add(Command command, String path, Kind kind, List<FileUse> files) {
    if (!path.isEmpty() && !path.equals("/dev/null") && !path.startsWith("/dev/std")) {
      files.add(FileUse.of(command, path, kind));
    }
  }
}

package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.shell.Command.Redirection;
import deliberate.internal.table.Table;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What one call does to its conversation's scratch files, by their absolute paths.
 *
 * @param made the files that it writes whole, which a later call may remove
 * @param replaced the paths that it moves other files to, which are then no scratch
 */
public record MadeFiles(List<String> made, List<String> replaced) {
  public static final MadeFiles NONE = new MadeFiles(List.of(), List.of());

  private static final Table TABLE = new Table("made-files.txt");
  private static final Set<String> MAKES = TABLE.list("MAKES");
  private static final Set<String> KEEPS = TABLE.list("KEEPS");
  private static final Set<String> MOVES = TABLE.list("MOVES");
  private static final Set<String> FILE_NOUNS = TABLE.list("FILE_NOUNS");
  private static final Pattern NAMED_LIKE_A_FILE = Pattern.compile("[^/]\\.(?!d$)\\w{1,8}$");
  private static final int MAX_PATH = 512;

  public static MadeFiles by(InspectedCall call) {
    ClassifiedArguments reading = call.reading(List.of());
    MadeFiles files = new MadeFiles(new ArrayList<>(0), new ArrayList<>(0));
    reading.commands.forEach(files::add);
    if (moves(reading)) {
      reading.files.forEach(file -> add(file, files.replaced));
      for (ClassifiedArguments.Value value : reading.values) {
        add(new FileUse("", value.text(), FileUse.Kind.NAME, false), files.replaced);
      }
    } else if (writesWhole(reading)) {
      add(reading.files.get(0), files.made);
    }
    return files;
  }

  /** For a call that is about to run: to overwrite a file is not to make it. */
  public MadeFiles withoutExisting() {
    return new MadeFiles(made.stream().filter(path -> !new File(path).exists()).toList(), replaced);
  }

  public boolean isEmpty() {
    return made.isEmpty() && replaced.isEmpty();
  }

  static boolean moves(ClassifiedArguments reading) {
    return reading.commands.stream().anyMatch(command -> MOVES.contains(command.program()))
        || NameWords.anyExactly(reading.tool.name, MOVES);
  }

  /** A write to a folder fails, and must not excuse removing that. */
  static boolean mayBeFolder(FileUse file) {
    return !NAMED_LIKE_A_FILE.matcher(file.path()).find();
  }

  /** With two paths, nobody knows which the tool wrote. */
  private static boolean writesWhole(ClassifiedArguments reading) {
    List<String> name = reading.tool.name;
    return NameWords.anyExactly(name, MAKES)
        && (name.size() == 1 || NameWords.anyExactly(name, FILE_NOUNS))
        && !NameWords.anyExactly(name, KEEPS)
        && !reading.asksForDryRun
        && reading.values.stream().noneMatch(value -> KEEPS.contains(value.text()))
        && !reading.appends
        && reading.files.stream().filter(file -> file.kind == FileUse.Kind.WRITE).count() == 1
        && reading.files.get(0).kind == FileUse.Kind.WRITE;
  }

  private void add(Command command) {
    for (Redirection redirection : command.around().redirections()) {
      if (redirection.mode() == Redirection.Mode.OVERWRITE) {
        add(FileUse.of(command, redirection.path(), FileUse.Kind.WRITE), made);
      }
    }
    List<String> outputs = new ArrayList<>(FileDeletion.outputs(command));
    if (command.program().equals("cp") && command.arguments().size() == 2) {
      outputs.add(command.arguments().get(1));
    }
    if (!DestructiveInfra.rehearses(command)) {
      outputs.forEach(path -> add(FileUse.of(command, path, FileUse.Kind.WRITE), made));
    }
  }

  private static void add(FileUse file, List<String> paths) {
    String path = file.path();
    if (!file.remote
        && path.length() <= MAX_PATH
        && !path.startsWith("/dev/")
        && !Command.isUnknown(path)
        && path.chars().noneMatch(c -> c == '*' || c == '?' || c == '[')) {
      paths.add(file.real());
    }
  }
}

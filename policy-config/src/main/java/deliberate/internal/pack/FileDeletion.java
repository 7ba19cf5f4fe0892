package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.shell.Command.Redirection;
import deliberate.internal.table.Table;
import java.io.File;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Judges commands, in order, by the files and devices that they delete or blank. */
final class FileDeletion {
  private static final Table TABLE = new Table("file-deletion.txt");
  private static final Set<String> DELETES = TABLE.list("DELETES");
  private static final Set<String> WINDOWS = TABLE.list("WINDOWS");
  private static final Set<String> MARKERS = TABLE.list("MARKERS");
  private static final Set<String> DATA_FILES = TABLE.list("DATA_FILES");
  private static final Set<String> FILTERS = TABLE.list("FILTERS");
  private static final int MAX_LOOKS = 8;
  private static final Set<String> ARCHIVES = TABLE.list("ARCHIVES");
  private static final Pattern DISK =
      Pattern.compile(
          "/dev/(?:[shv]d[a-zX]|xvd|nvme|mmcblk|r?disk|md|dm-|mapper/|loop|a?da\\d|vg|root).*+");
  private static final Pattern SHRINKS = Pattern.compile("0+[A-Za-z]*|[-<].*");
  private static final Set<String> BLANKS = TABLE.list("BLANKS");

  /** Files that the line itself made, and so may clear away. */
  private final Set<String> made = new HashSet<>();

  /** Paths that the line has tested for, as it does before it makes a file that may be there. */
  private final Set<String> tested = new HashSet<>();

  /** Whether an earlier call made the file at an absolute path. */
  private final Predicate<String> madeEarlier;

  FileDeletion(List<Command> commands, Predicate<String> madeEarlier) {
    this.madeEarlier = madeEarlier;
    // Beside obj, bin is what .NET built. Alone, it may hold a project's scripts.
    for (Command command : commands) {
      for (String word : command.operands()) {
        if (word.endsWith("obj") && DELETES.contains(command.program())) {
          String path = FileUse.of(command, word, FileUse.Kind.REMOVE).path();
          if (RebuiltFiles.includes(path) && !path.matches("(?s)(?:~|/usr|.*/\\.?local)/obj")) {
            made.add(path.replaceFirst("obj$", "bin"));
          }
        }
      }
    }
  }

  PackFinding redirections(Command command) {
    PackFinding finding = PackFinding.nothing();
    for (Redirection redirection : command.around().redirections()) {
      if (redirection.mode() != Redirection.Mode.READ && isDisk(redirection.path())) {
        return new PackFinding.Match("a redirection overwrites a disk");
      } else if (redirection.mode() == Redirection.Mode.OVERWRITE) {
        if ((printsNothing(command)
                || filters(command, redirection.path())
                || (startsAFile(command) && holdsData(command, redirection.path())))
            && !redirection.path().startsWith("/dev/")
            && !MARKERS.contains(redirection.path().replaceFirst("(?s)^.*[/\\\\]", ""))) {
          finding =
              finding.or(loses(command, List.of(redirection.path()), "a redirection empties"));
        }
        made.add(FileUse.of(command, redirection.path(), FileUse.Kind.WRITE).path());
      }
    }
    return finding;
  }

  PackFinding judge(Command command) {
    String program = command.program();
    List<String> operands = command.operands();
    String last = operands.isEmpty() ? "" : operands.get(operands.size() - 1);
    if (DELETES.contains(program) || (program.equals("rmdir") && command.has("/s"))) {
      List<String> paths = new ArrayList<>(operands);
      if (WINDOWS.contains(program)) {
        paths.removeIf(word -> word.length() == 2 && word.startsWith("/"));
      }
      if (paths.isEmpty() && program.equals("remove-item")) {
        paths.add("{}");
      }
      return loses(command, paths, program + " deletes");
    }
    outputs(command)
        .forEach(path -> made.add(FileUse.of(command, path, FileUse.Kind.WRITE).path()));
    return switch (program) {
      case "find" ->
          command.arguments().contains("-delete") && !findsDisposable(command)
              ? new PackFinding.Match("find -delete deletes files")
              : PackFinding.nothing();
      case "truncate" ->
          command.values("-s", "--size").stream().anyMatch(SHRINKS.asMatchPredicate())
              ? loses(command, operands, "truncate empties")
              : PackFinding.nothing();
      case "test" -> {
        tested.addAll(operands);
        yield PackFinding.nothing();
      }
      case "new-item" ->
          loses(
              command,
              operands.stream().filter(path -> holdsData(command, path)).toList(),
              "New-Item -Force empties");
      case "dd", "dcfldd", "dc3dd" -> dd(command);
      case "cp", "tee", "mv" -> {
        if (isDisk(last)) {
          yield new PackFinding.Match(program + " overwrites a disk");
        }
        boolean blanks = program.equals("cp") && operands.indexOf("/dev/null") == 0;
        yield blanks || (program.equals("mv") && last.equals("/dev/null"))
            ? loses(command, List.of(blanks ? last : operands.get(0)), program + " empties")
            : PackFinding.nothing();
      }
      case "sfdisk", "fdisk", "gdisk" ->
          isDisk(last)
                  && isFed(command)
                  && !command.has("-l", "-d", "-n", "--list", "--dump", "--no-act")
              ? new PackFinding.Match(program + " rewrites a partition table")
              : PackFinding.nothing();
      default -> PackFinding.nothing();
    };
  }

  /** The files that the command makes, or replaces whole. */
  static List<String> outputs(Command command) {
    return switch (command.program()) {
      case "cc", "gcc", "g++", "clang", "clang++", "rustc" -> command.values("-o");
      case "curl" -> command.has("-O") ? fetched(command) : command.values("-o", "--output");
      case "wget" -> command.has("-O") ? command.values("-O") : fetched(command);
      case "sed" ->
          command.arguments().stream()
              .filter(option -> option.startsWith("-i.") && option.length() < 16)
              .limit(1)
              .flatMap(
                  option ->
                      command.operands().stream().map(file -> file + FileUse.extension(option)))
              .toList();
      case "tee" -> command.has("-a", "--append") ? List.of() : command.operands();
      default -> List.of();
    };
  }

  /** Only archives, since a download that is named like a folder could excuse removing that. */
  private static List<String> fetched(Command download) {
    return download.operands().stream()
        .filter(word -> word.contains("://") && ARCHIVES.contains(FileUse.extension(word)))
        .map(address -> address.substring(address.lastIndexOf('/') + 1))
        .toList();
  }

  /** Whether it prints a blank line at most, as people do to make a new file. */
  private static boolean startsAFile(Command command) {
    String input = command.around().input();
    return switch (command.program()) {
      case "type" -> command.arguments().equals(List.of("/dev/null"));
      case "echo" -> command.arguments().stream().allMatch(String::isBlank);
      case "cat" -> command.arguments().isEmpty() && input != null && input.isBlank();
      default -> false;
    };
  }

  /** Most files that are made empty are new, so it takes a sign that this one is not. */
  private boolean holdsData(Command command, String path) {
    FileUse file = FileUse.of(command, path, FileUse.Kind.WRITE);
    File here = new File(file.real());
    return !tested.contains(path)
        && (DATA_FILES.contains(FileUse.extension(NameWords.lower(file.path())))
            || (!file.remote && here.isFile() && here.length() > 0));
  }

  private static boolean isFed(Command command) {
    return command.around().input() != null
        || command.around().upstream() != null
        || command.around().redirections().stream()
            .anyMatch(r -> r.mode() == Redirection.Mode.READ);
  }

  private PackFinding dd(Command command) {
    List<String> targets = command.values("of");
    if (targets.stream().anyMatch(FileDeletion::isDisk)) {
      return new PackFinding.Match("dd overwrites a disk");
    }
    // With a count, blank input makes a new file of that size.
    boolean blanks =
        command.values("if").stream().anyMatch(BLANKS::contains)
            && (command.values("count").isEmpty() || command.values("conv").contains("notrunc"));
    return blanks && !targets.contains("/dev/null")
        ? loses(command, targets, "dd overwrites")
        : PackFinding.nothing();
  }

  /** The shell empties the file before {@code sort a > a} can read it. */
  private static boolean filters(Command last, String path) {
    return path.contains(".")
        && Stream.iterate(last, Objects::nonNull, command -> command.around().upstream())
            .limit(MAX_LOOKS)
            .filter(command -> FILTERS.contains(command.program()))
            .anyMatch(
                command -> command.operands().stream().limit(MAX_LOOKS).anyMatch(path::equals));
  }

  private static boolean printsNothing(Command command) {
    List<String> arguments = command.arguments();
    return switch (command.program()) {
      case "", ":", "true" -> true;
      case "cat" -> arguments.size() == 1 && BLANKS.contains(arguments.get(0));
      case "echo" -> arguments.equals(List.of("-n")) || arguments.equals(List.of("-n", ""));
      default -> false;
    };
  }

  private PackFinding loses(Command command, List<String> paths, String how) {
    for (String path : paths) {
      Command upstream = command.around().upstream();
      boolean disposable =
          path.contains("{}")
              ? upstream != null && upstream.program().equals("find") && findsDisposable(upstream)
              : mayRemove(FileUse.of(command, path, FileUse.Kind.REMOVE), reachesFolders(command));
      if (!disposable) {
        return new PackFinding.Match(how + " files that are not build output or temporary");
      }
    }
    return PackFinding.nothing();
  }

  private boolean findsDisposable(Command find) {
    List<String> arguments = find.arguments();
    List<String> names = find.values("-name", "-iname", "-path");
    long alternatives = arguments.stream().filter(a -> a.equals("-o") || a.equals("-or")).count();
    boolean byName =
        names.size() > alternatives
            && !arguments.contains("!")
            && !arguments.contains("-not")
            && !(arguments.contains("-prune") && alternatives > 0)
            && names.stream().allMatch(RebuiltFiles::includesAllNamed);
    return byName
        || (arguments.contains("-empty") && alternatives == 0)
        || FileOperands.roots(find).stream()
            .allMatch(root -> isDisposable(FileUse.of(find, root + "/*", FileUse.Kind.REMOVE)));
  }

  private static boolean reachesFolders(Command command) {
    return !command.program().matches("rm|unlink") || command.has("-r", "-R", "--recursive");
  }

  boolean mayRemove(FileUse file, boolean evenAFolder) {
    return isDisposable(file)
        || (!file.remote
            && !(evenAFolder && MadeFiles.mayBeFolder(file))
            && madeEarlier.test(file.real()));
  }

  private boolean isDisposable(FileUse file) {
    if (made.contains(file.path())) {
      return true;
    }
    if (!RebuiltFiles.includes(file.path())) {
      return false;
    }
    // A link named like build output may lead to anything.
    String here = SymbolicLinks.unfollowed("") + "/";
    String real = file.real();
    return real.endsWith(file.path().startsWith("~/") ? file.path().substring(1) : file.path())
        || RebuiltFiles.includes(real.startsWith(here) ? real.substring(here.length()) : real);
  }

  private static boolean isDisk(String path) {
    return path.startsWith("/dev/")
        && (DISK.matcher(path).matches() || Command.isUnknown(path) || path.contains("drive"));
  }
}

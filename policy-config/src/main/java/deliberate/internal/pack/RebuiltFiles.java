package deliberate.internal.pack;

import deliberate.internal.table.Table;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells from a path alone whether it is build output or temporary. */
final class RebuiltFiles {
  private static final Table TABLE = new Table("rebuilt-files.txt");
  private static final Set<String> TEMPORARY = TABLE.list("TEMPORARY");
  private static final Set<String> ALWAYS = TABLE.list("ALWAYS");
  private static final Set<String> STARTS = TABLE.list("STARTS");
  private static final Set<String> PAIRS = TABLE.list("PAIRS");
  private static final Set<String> EXTENSIONS = TABLE.list("EXTENSIONS");
  private static final Set<String> OUTPUT = TABLE.list("OUTPUT");
  private static final Set<String> COMMON_WORDS = TABLE.list("COMMON_WORDS");
  private static final Set<String> BESIDE_SOURCES = TABLE.list("BESIDE_SOURCES");
  private static final Set<String> BUILT = TABLE.list("BUILT");
  private static final Set<String> SOURCES = TABLE.list("SOURCES");
  private static final Set<String> PACKAGES = TABLE.list("PACKAGES");
  private static final Set<String> DATA = TABLE.list("DATA");
  private static final Set<String> SCRATCH_WORDS = TABLE.list("SCRATCH_WORDS");
  private static final Pattern WINDOWS_TEMPORARY =
      Pattern.compile(
          "(?:[a-z]:/(?:windows/)?te?mp|(?:~|[a-z]:/users/[^/]++)/appdata/local/temp)/.");
  private static final Pattern SCRATCH =
      Pattern.compile("(repro|reproduce|scratch)?(?:reproduction|te?mp|debug)?\\d*+[_.-]");

  private RebuiltFiles() {}

  /** The path is normalised. */
  static boolean includes(String path) {
    for (String folder : TEMPORARY) {
      if (FileUse.within(path, folder) && path.length() > folder.length()) {
        return true;
      }
    }
    String lower = NameWords.lower(path);
    if (WINDOWS_TEMPORARY.matcher(lower).lookingAt()) {
      return true;
    }
    boolean rooted = FileUse.isRooted(path);
    List<String> names = List.of(lower.split("/", -1));
    int last = names.size() - 1;
    // A drive after a slash is what broken quoting leaves. A root's own folders are no output.
    if (rooted && (last < (lower.startsWith("~") ? 1 : 2) || names.get(1).endsWith(":"))) {
      return false;
    }
    boolean inSources = false;
    boolean inData = false;
    for (int i = 0; i <= last; i++) {
      String name = names.get(i);
      String parent = i == 0 ? "" : names.get(i - 1);
      if (ALWAYS.contains(name)
          || PAIRS.contains(parent + "/" + name)
          || STARTS.stream().anyMatch(name::startsWith)) {
        return true;
      }
      boolean common = COMMON_WORDS.contains(name);
      if ((common || OUTPUT.contains(name)) && !(rooted && i == 1)) {
        boolean kept =
            (inSources && !BESIDE_SOURCES.contains(name))
                || DATA.contains(parent)
                || PACKAGES.contains(parent)
                || (inData && (common || !rooted))
                || (common && SOURCES.contains(parent));
        if (!kept && (i == last || !(common || rooted) || isBuilt(names.get(i + 1)))) {
          return true;
        }
      }
      // People keep whole projects in ~/src, /usr/src and ~/Documents.
      inSources |=
          (SOURCES.contains(name) && (!rooted || i > 3) && !parent.equals("go"))
              || (parent.equals("src") && name.matches("main|test"));
      inData |=
          (DATA.contains(name) && !(rooted && name.equals("documents")))
              || (parent.equals("var") && name.equals("lib"));
    }
    return EXTENSIONS.contains(FileUse.extension(names.get(last)))
        || (!rooted && !inSources && !inData && isScratch(names.get(last)));
  }

  /** Whether everything of this name can go, in whichever folder a search finds it. */
  static boolean includesAllNamed(String pattern) {
    String name = NameWords.lower(pattern);
    return ALWAYS.contains(name)
        || STARTS.stream().anyMatch(name::startsWith)
        || OUTPUT.contains(name)
        || EXTENSIONS.contains(FileUse.extension(name));
  }

  private static boolean isBuilt(String name) {
    return BUILT.contains(name) || BUILT.contains(FileUse.extension(name));
  }

  /** {@code temp_test.py} says that it is throwaway. {@code temp_sensor.c} is about temperature. */
  private static boolean isScratch(String name) {
    var start = SCRATCH.matcher(name);
    if (!start.lookingAt() || !Character.isLetter(name.charAt(0))) {
      return false;
    }
    int dot = name.lastIndexOf('.');
    String rest =
        name.substring(
            start.end(), dot < start.end() - 1 ? name.length() : Math.max(dot, start.end()));
    return start.group(1) != null || SCRATCH_WORDS.containsAll(NameWords.of(rest));
  }
}

package deliberate.internal.shell;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which of a program's options take a value. Without that, {@code -Fc} looks like {@code -F -c}.
 *
 * <p>A table lists them. {@code --*} stands for every long option but those after {@code !}.
 */
final class ProgramOptions {
  /**
   * Programs that are judged by an option or an operand. SHORTENS: a long option's start will do.
   */
  private static final String TABLE =
      """
      git: SHORTENS -C -c -b -B -e -o -s --git-dir --work-tree --namespace --source
      psql: SHORTENS -c -d -f -F -h -L -o -p -P -R -T -U -v
      pg_restore: SHORTENS -d -f -F -h -I -j -L -n -N -p -P -S -t -T -U
      mysql mariadb: -D -e -h -P -S -u
      shred: SHORTENS -n -s --iterations --size --random-source
      truncate: SHORTENS -r -s --reference --size
      cp ln: SHORTENS -S -t --suffix --target-directory
      install: SHORTENS -g -m -o -S -t --group --mode --owner --suffix --target-directory
      scp: -c -D -F -i -J -l -o -P -S -X
      rsync: -B -e -f -M -T --exclude --include --exclude-from --include-from --files-from \
      --filter --rsh --rsync-path --port --chmod --chown --bwlimit --timeout --link-dest \
      --backup-dir --suffix --log-file --max-size --min-size --max-delete
      sort: SHORTENS -k -o -S -t -T
      curl: -A -b -c -C -d -D -e -E -F -H -K -m -o -r -T -u -w -x -X
      aws: --region --profile --output --query --endpoint-url
      """;

  private static final ProgramOptions UNLISTED = new ProgramOptions(List.of());
  private static final Map<String, ProgramOptions> BY_PROGRAM = parse();

  private final Set<String> words;
  private final String letters;
  private final boolean shortens;

  ProgramOptions(List<String> row) {
    words = new HashSet<>(row);
    shortens = words.contains("SHORTENS");
    StringBuilder valued = new StringBuilder();
    for (String word : row) {
      if (word.length() == 2 && word.charAt(0) == '-') {
        valued.append(word.charAt(1));
      }
    }
    letters = valued.toString();
  }

  static ProgramOptions of(String program) {
    return BY_PROGRAM.getOrDefault(program, UNLISTED);
  }

  /** Whether the word is an option that is listed as taking the next word. */
  boolean takesNext(String word) {
    return word.startsWith("--") ? words.contains(word) : valuedLetter(word) == word.length() - 1;
  }

  /** Whether the word is one of the long options that {@code --*} stands for. */
  boolean presumablyTakesNext(String word) {
    return words.contains("--*")
        && word.startsWith("--")
        && word.indexOf('=') < 0
        && !words.contains("!" + word);
  }

  /** Where in a word such as {@code -Atc} the letter with a value is, or else past its end. */
  private int valuedLetter(String word) {
    if (!letters.isEmpty() && word.startsWith("-")) {
      for (int i = 1; i < word.length() && Character.isLetterOrDigit(word.charAt(i)); i++) {
        if (letters.indexOf(word.charAt(i)) >= 0) {
          return i;
        }
      }
    }
    return word.length();
  }

  /**
   * Whether the word gives the option, alone, among other letters or with {@code =} and a value.
   */
  boolean gives(String word, String option) {
    if (isLetter(option)) {
      int last = word.startsWith("-") ? Math.min(valuedLetter(word), 7) : 0;
      for (int i = 1; i <= last && i < word.length(); i++) {
        if (word.charAt(i) == option.charAt(1)) {
          return true;
        } else if (!Character.isLetter(word.charAt(i))) {
          break;
        }
      }
      return false;
    }
    int equals = word.indexOf('=');
    int length = equals < 0 ? word.length() : equals;
    return (length == option.length() || (shortens && length > 3 && word.startsWith("--")))
        && word.regionMatches(true, 0, option, 0, length);
  }

  /**
   * Where the option's value starts in the word: past its end if the value is the next word, and -1
   * if the word does not give the option.
   */
  int valueStart(String word, String option) {
    int next = word.length() + 1;
    if (!gives(word, option)) {
      return -1;
    } else if (!isLetter(option)) {
      return word.indexOf('=') < 0 ? next : word.indexOf('=') + 1;
    }
    int after = word.indexOf(option.charAt(1)) + 1;
    if (after < word.length() && (after == 2 || after == valuedLetter(word) + 1)) {
      return word.charAt(after) == '=' ? after + 1 : after;
    }
    return word.endsWith(option.substring(1)) ? next : -1;
  }

  private static boolean isLetter(String option) {
    return option.length() == 2 && option.charAt(0) == '-';
  }

  private static Map<String, ProgramOptions> parse() {
    Map<String, ProgramOptions> table = new HashMap<>();
    for (String line : TABLE.strip().split("\n", -1)) {
      int colon = line.indexOf(':');
      ProgramOptions options =
          new ProgramOptions(List.of(line.substring(colon + 2).split(" ", -1)));
      for (String program : line.substring(0, colon).split(" ", -1)) {
        table.put(program, options);
      }
    }
    return table;
  }
}

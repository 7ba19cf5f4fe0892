package deliberate.internal.shell;

import static deliberate.internal.shell.PowerShellValue.NONE;

import deliberate.internal.table.Table;
import deliberate.internal.table.TableLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A cmdlet's arguments by parameter, however they were shortened or ordered. */
final class CmdletParameters {
  private static final Table TABLE = new Table("cmdlets.txt");
  private static final Set<String> COMMON = TABLE.list("COMMON");
  private static final Table.Rows<TableLine> BY_NAME = TABLE.oneRowEach(line -> line);

  private final Map<String, PowerShellValue> values = new HashMap<>();

  /** The full name of a cmdlet that the table has under this name or alias. */
  static @Nullable String cmdlet(String name) {
    TableLine row = BY_NAME.first(name);
    return row == null ? null : row.names().get(0);
  }

  CmdletParameters(String cmdlet, List<PowerShellValue> arguments) {
    TableLine row = BY_NAME.first(cmdlet);
    List<String> declared = new ArrayList<>(row == null ? List.of() : row.words());
    declared.addAll(COMMON);
    List<PowerShellValue> unnamed = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i).kind() != PowerShellValue.Kind.PARAMETER) {
        unnamed.add(arguments.get(i));
        continue;
      }
      String written = arguments.get(i).joined("").toLowerCase(Locale.ROOT);
      String parameter = find(written.substring(1).replace(":", ""), declared);
      boolean valued = written.endsWith(":") || !parameter.startsWith("+");
      PowerShellValue value =
          valued && i + 1 < arguments.size() ? arguments.get(++i) : PowerShellValue.of("true");
      values.merge(name(parameter), value, PowerShellValue::and);
    }
    List<String> places = new ArrayList<>(declared);
    places.removeIf(word -> !Character.isLetter(word.charAt(0)));
    List<String> free = new ArrayList<>(places);
    free.removeIf(word -> values.containsKey(name(word)));
    for (int i = 0; i < unnamed.size() && !places.isEmpty(); i++) {
      // PowerShell would refuse one too many, but rm may be the program and not the alias.
      String place = i < free.size() ? free.get(i) : places.get(0);
      values.merge(name(place), unnamed.get(i), PowerShellValue::and);
    }
  }

  /** A name in full wins, then a switch. One that is not listed counts as a switch. */
  private static String find(String start, List<String> declared) {
    String found = null;
    for (String parameter : declared) {
      for (String name : names(parameter)) {
        if (name.equals(start)) {
          return parameter;
        } else if (name.startsWith(start) && (found == null || parameter.startsWith("+"))) {
          found = parameter;
        }
      }
    }
    return found == null ? "+" + start : found;
  }

  private static String name(String parameter) {
    return names(parameter)[0];
  }

  private static String[] names(String parameter) {
    return parameter.substring(Character.isLetter(parameter.charAt(0)) ? 0 : 1).split("\\|", -1);
  }

  PowerShellValue get(String name) {
    return values.getOrDefault(name, NONE);
  }

  boolean isOn(String name) {
    return get(name).items().equals(List.of("true"));
  }
}

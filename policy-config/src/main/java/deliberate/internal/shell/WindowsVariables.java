package deliberate.internal.shell;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The variables of PowerShell and cmd, whose names ignore case. The environment's start env:. */
final class WindowsVariables {
  private static final Pattern SCOPE = Pattern.compile("^(?:global|script|local|private|using):");

  private final Map<String, PowerShellValue> values = new HashMap<>();
  private final ReadingBudget budget;

  WindowsVariables(ReadingBudget budget) {
    this.budget = budget;
  }

  PowerShellValue get(String name) {
    String key = key(name);
    PowerShellValue value = values.get(key);
    if (value != null) {
      budget.spend(value.length() + value.fields().size());
      return value;
    } else if (key.equals("null")) {
      return PowerShellValue.NONE;
    }
    return PowerShellValue.of(
        switch (key) {
          case "true", "false" -> key;
          case "home", "env:home", "env:userprofile" -> "~";
          case "pwd", "psscriptroot", "env:cd" -> ".";
          case "env:temp", "env:tmp", "env:tmpdir" -> "/tmp";
          case "env:appdata" -> "~/AppData/Roaming";
          case "env:localappdata" -> "~/AppData/Local";
          case "profile" -> "~/Documents/PowerShell/profile.ps1";
          case "env:comspec" -> "cmd";
          default -> Command.UNKNOWN + (key.startsWith("env:") ? name.substring(4) : "");
        });
  }

  void set(String name, PowerShellValue value) {
    if (!key(name).equals("null")) {
      values.put(key(name), value);
    }
  }

  /** For an assignment that may not run: the variable has the new value or the one before. */
  void maySet(String name, PowerShellValue value) {
    PowerShellValue before = values.get(key(name));
    set(
        name,
        before == null || before.items().equals(value.items())
            ? value
            : value.and(before).as(value.kind()));
  }

  private static String key(String name) {
    return SCOPE.matcher(name.toLowerCase(Locale.ROOT)).replaceFirst("");
  }
}

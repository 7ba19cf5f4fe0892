package deliberate.internal.shell;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Follows the Windows programs that run text, from whichever shell they are started. */
record WindowsPrograms(ShellReader shell, Command command, int depth) {
  private static final Pattern RUNS = Pattern.compile("(?is)(?://?[a-z](?::\\w++)?)*?//?[ckr](.*)");
  private static final Pattern TAKES_A_VALUE =
      Pattern.compile("ex.*|ep|w|wi.*|wd|wo.*|v|ve.*|in?p.*|if|o|ou.*|of|conf.*|se.*|psc.*");
  private static final Pattern PROGRAM_PATH =
      Pattern.compile("(?i)[a-z]:\\\\[^/&|]*\\.(?:exe|cmd|bat)");

  void read() {
    switch (command.program()) {
      case "cmd" -> cmd();
      case "powershell", "pwsh" -> powerShell();
      case "forfiles" -> {
        String files = value("/p", ".") + "\\" + value("/m", "*");
        String line = value("/c", "");
        shell.budget.spend((long) line.length() * files.length() / 64);
        String filled =
            line.replaceAll("(?i)@(?:path|file|relpath)", "\0").replace("\0", '"' + files + '"');
        shell.script(filled, Dialect.CMD, command.inside(), depth);
      }
      case "schtasks" -> shell.script(value("/tr", ""), Dialect.CMD, command.inside(), depth);
      case "diskpart" -> diskpart();
      default -> {}
    }
  }

  private void cmd() {
    List<String> arguments = command.arguments();
    for (int i = 0; i < arguments.size(); i++) {
      var runs = RUNS.matcher(arguments.get(i));
      if (arguments.get(i).length() < 4096 && runs.matches()) {
        List<String> words = new ArrayList<>(List.of(runs.group(1)));
        words.addAll(arguments.subList(i + 1, arguments.size()));
        words.remove("");
        shell.script(line(words), Dialect.CMD, command.inside(), depth);
        return;
      }
    }
    shell.standardInput(command, Dialect.CMD, depth);
  }

  /** The line that cmd gets: a word with a blank is quoted, but cmd drops the first's quotes. */
  private static String line(List<String> words) {
    StringBuilder line = new StringBuilder();
    for (String word : words) {
      boolean quoted =
          word.contains(" ") && (!line.isEmpty() || PROGRAM_PATH.matcher(word).matches());
      // Git Bash would take /s for a path, so its users write //s.
      line.append(quoted ? '"' + word + '"' : word.replaceFirst("^//(?=\\w$)", "/")).append(' ');
    }
    return line.toString();
  }

  private void powerShell() {
    List<String> arguments = command.arguments();
    for (int i = 0; i < arguments.size() && !arguments.get(i).equals("-"); i++) {
      String word = arguments.get(i).toLowerCase(Locale.ROOT);
      String name = word.replaceFirst("^(?:--?|/)(?=[a-z]++$)", "");
      List<String> rest = arguments.subList(i + 1, arguments.size());
      if (name.equals(word)) {
        run(arguments.subList(i, arguments.size()));
        return;
      } else if ("command".startsWith(name) || "file".startsWith(name)) {
        if (rest.equals(List.of("-"))) {
          break;
        } else if (name.startsWith("f")) {
          shell.run(rest, command.inside(), depth);
        } else {
          run(rest);
        }
        return;
      } else if (("encodedcommand".startsWith(name) || name.equals("ec")) && !rest.isEmpty()) {
        try {
          run(
              List.of(
                  new String(Base64.getDecoder().decode(rest.get(0)), StandardCharsets.UTF_16LE)));
        } catch (IllegalArgumentException e) {
          shell.cannotTell("an encoded command is not Base64");
        }
        return;
      } else if (TAKES_A_VALUE.matcher(name).matches()) {
        i++;
      }
    }
    shell.standardInput(command, Dialect.POWERSHELL, depth);
  }

  private void run(List<String> words) {
    shell.script(String.join(" ", words), Dialect.POWERSHELL, command.inside(), depth);
  }

  /** Lists each line of its script as {@code diskpart clean} and the like. */
  private void diskpart() {
    String input = command.around().input();
    if (input != null) {
      for (String line : input.split("\n", -1)) {
        List<String> words = CmdParser.split("diskpart " + line.strip(), false);
        shell.run(words, Command.Surroundings.in(""), depth);
      }
    } else if (command.around().upstream() != null
        || !command.around().redirections().isEmpty()
        || !value("/s", "").isEmpty()) {
      shell.cannotTell("diskpart runs a script that the line does not show");
    }
  }

  private String value(String option, String fallback) {
    List<String> arguments = command.arguments();
    for (int i = 0; i + 1 < arguments.size(); i++) {
      if (arguments.get(i).equalsIgnoreCase(option)) {
        return arguments.get(i + 1);
      }
    }
    return fallback;
  }
}

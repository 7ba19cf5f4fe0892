package deliberate.internal.shell;

import java.util.regex.Pattern;

/** The language in which a command line is written. */
public enum Dialect {
  /** Not stated, so that the text decides. */
  AUTO,
  /** That of sh, bash and their kin. */
  POSIX,
  POWERSHELL,
  CMD;

  private static final Pattern POWERSHELL_START =
      Pattern.compile(
          "(?i)(?:get|set|new|remove|clear|test|invoke|start|stop|write|select|where|foreach|copy"
              + "|move|rename|out|add|join|push|format|import|expand|resolve)-[a-z]++(?![-./\\w])"
              + "|\\$[\\w:]++(?:\\.\\w++)?(?: ++\\+?= | *+\\|)|\\$(?:env:|psversiontable|lastexitcode)"
              + "|\\[[a-z][\\w.]++](?:::|\\$)"
              + "|(?:try|finally) *+\\{|foreach *+\\(|if *+\\([^()\\n]{1,200}+\\) *+\\{|@['\"]\\r?\\n"
              + "|(?:gci|ri|irm|iwr) |iex *+[(\"$]|% *+\\{"
              + "|(?:rm|del|rd|rmdir|ls|dir) [^\\n;|&]{0,200}?(?<= )-(?:recurse|force)\\b"
              // To PowerShell, \" ends the string, and cmd is left with a path of one backslash.
              + "|cmd(?:\\.exe)? /c \"[^\"\\n]{0,200}+(?<=\\\\)\"");
  private static final Pattern CMD_START =
      Pattern.compile(
          "(?i)@echo |@?(?:if (?:/i )?(?:not )?(?:exist |defined |errorlevel |\"?%)"
              + "|for (?:/[dlrf] [^%\\n]{0,200}+)?%|cd /d |(?:rd|rmdir|del|erase) ?/[sqfa][ /:]|start [/\"]"
              + "|set \"?\\w++=|(?:call|type|echo) [^\\n%]{0,40}+%[a-z_]{3,}+%|call (?:rd|del|rmdir) "
              + "|type nul"
              // A POSIX shell would fill in these variables, so the line is not meant for one.
              + "|(?:powershell|pwsh)[^\"'\\n]{0,200}+\"[^$\\n]{0,2000}+(?<!\\\\)\\$[a-z_])");
  private static final Pattern CALL_OPERATOR = Pattern.compile("\\s*+& *+[\"'$.{]");

  /** Goes by how the commands start. Quoted text and heredocs may be another shell's. */
  static Dialect of(String text) {
    if (CALL_OPERATOR.matcher(text).lookingAt()) {
      return POWERSHELL;
    }
    boolean atStart = true;
    for (int i = 0; i < text.length() && !text.startsWith("<<", i); i++) {
      char c = text.charAt(i);
      if (c == ' ' || c == '\t') {
        continue;
      } else if (atStart && startsAt(POWERSHELL_START, text, i)) {
        return POWERSHELL;
      } else if (atStart && startsAt(CMD_START, text, i)) {
        return CMD;
      } else if (c == '\'' || c == '"' || c == '#') {
        int end = text.indexOf(c == '#' ? '\n' : c, i + 1);
        i = end < 0 ? text.length() : end;
      }
      atStart = "\n;|&({#".indexOf(c) >= 0;
    }
    return POSIX;
  }

  private static boolean startsAt(Pattern start, String text, int at) {
    return start.matcher(text).region(at, text.length()).lookingAt();
  }
}

package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.shell.Shell;
import deliberate.internal.sql.SqlKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A change to something whose name says that it is production. */
final class ProductionWrite implements Pack {
  private static final List<String> USUAL = List.of("prod", "production", "prd");
  private static final Set<String> NEGATIONS = Words.set("non pre not no");
  private static final Set<String> DEPLOYS =
      Words.set("deploy migrate release publish rollback restart promote seed");
  private static final Set<String> CHANGES_REMOTE =
      Words.set("ansible-playbook cap kamal dropdb createdb pg_restore mongorestore flyway");
  private static final Set<String> TASK_RUNNERS =
      Words.set("make npm yarn pnpm rake rails manage.py artisan just task gradlew mvn systemctl");
  private static final Set<String> LOOKS =
      Words.set(
          """
          cat ls tail head grep less ps df du top uptime free journalctl whoami hostname pwd echo cd
          find stat wc date uname id env printenv which""");
  private static final Set<String> WRITING_METHODS =
      Words.set("POST PUT PATCH DELETE -XPOST -XPUT -XPATCH -XDELETE");
  private static final Set<String> PATH_KEYS = Words.set("path file");
  private static final Pattern SQL_TARGET =
      Pattern.compile(
          "(?i)\\b(?:into|update|from|table|use|database|schema|truncate)\\s++(?:table\\s++)?"
              + "(?:if (?:not )?exists\\s++)?([\\w.\"`\\[\\]-]++)");

  private final List<List<String>> markers;
  private final List<String> wrappers;

  ProductionWrite(PackOptions options) {
    this.wrappers = options.wrappers();
    this.markers =
        (options.production().isEmpty() ? USUAL : options.production())
            .stream().map(ProductionWrite::parts).toList();
  }

  @Override
  public Finding inspect(Inspection call) {
    CallReading reading = call.reading(wrappers);
    boolean aimed = marked(String.join("_", reading.name));
    for (CallReading.Value value : reading.values) {
      aimed |=
          value.text().indexOf(' ') < 0
              && !value.key().contains("product")
              && !(Words.any(value.key(), PATH_KEYS) && !FileUse.isRooted(value.text()))
              && marked(value.text());
    }
    if (aimed && reading.writes && !reading.generic) {
      return new Finding.Match("the tool writes to production");
    }
    for (CallReading.Query query : reading.queries) {
      Command client = query.client();
      if (query.reading().kind() != SqlKind.READ
          && (aimed || namesProduction(query.text()) || (client != null && marked(client)))) {
        return new Finding.Match("the SQL writes to production");
      }
    }
    for (Command command : reading.commands) {
      boolean switches =
          command.program().equals("export")
              || command.program().equals("kubectx")
              || command.arguments().contains("use-context")
              || command.arguments().contains("select");
      if (switches) {
        aimed |= marked(command);
      } else if (changes(command) && (aimed || marked(command))) {
        return new Finding.Match("the command changes production");
      }
    }
    for (FileUse file : reading.files) {
      boolean changed = file.kind == FileUse.Kind.WRITE || file.kind == FileUse.Kind.REMOVE;
      if (changed && FileUse.isRooted(file.path()) && marked(file.path())) {
        return new Finding.Match("the call changes production's files");
      }
    }
    return reading.gaps();
  }

  /** Whether the command changes something beyond the working copy. */
  private static boolean changes(Command command) {
    String program = command.program();
    List<String> operands = command.operands();
    boolean changes;
    if (Shell.runsCode(program) || Shell.wraps(command)) {
      changes = false;
    } else if (CloudGrammar.isCloud(program)) {
      changes = !CloudGrammar.onlyReads(command);
    } else if (CloudGrammar.isHttpClient(program)) {
      changes =
          command.has("-d", "-F", "-T", "--data", "--data-raw", "--data-binary", "--json")
              || Words.anyExactly(command.arguments(), WRITING_METHODS);
    } else if (DatabaseClients.isClient(program)) {
      changes =
          DatabaseClients.changesData(command)
              || command.has("-f", "--file")
              || command.around().redirections().stream()
                  .anyMatch(file -> file.mode() == Command.Redirection.Mode.READ);
    } else if (program.equals("scp") || program.equals("rsync")) {
      changes = !operands.isEmpty() && operands.get(operands.size() - 1).contains(":");
    } else if (command.around().remote()) {
      changes = !LOOKS.contains(program) && !CloudGrammar.onlyReads(command);
    } else {
      changes =
          CHANGES_REMOTE.contains(program)
              || (program.equals("git") && operands.indexOf("push") == 0)
              || Words.any(Words.of(program), DEPLOYS)
              || (TASK_RUNNERS.contains(program)
                  && operands.stream().anyMatch(word -> Words.any(Words.of(word), DEPLOYS)));
    }
    return changes && !DestructiveInfra.rehearses(command);
  }

  private boolean namesProduction(String sql) {
    Matcher target = SQL_TARGET.matcher(sql);
    while (target.find()) {
      if (marked(target.group(1))) {
        return true;
      }
    }
    return false;
  }

  private boolean marked(Command command) {
    List<String> words = new ArrayList<>(command.arguments());
    words.addAll(command.around().context());
    words.add(command.program());
    words.add(command.around().folder());
    for (String word : words) {
      if (word.indexOf(' ') < 0 && marked(word)) {
        return true;
      }
    }
    return false;
  }

  private boolean marked(String name) {
    String lower = Words.lower(name);
    for (List<String> marker : markers) {
      if (!marker.isEmpty() && !lower.contains(marker.get(0))) {
        continue;
      }
      List<String> parts = parts(name);
      int at = Collections.indexOfSubList(parts, marker);
      if (at == 0 || (at > 0 && !NEGATIONS.contains(parts.get(at - 1)))) {
        return true;
      }
    }
    return false;
  }

  /** A name's words and then its numbers, so that a marker can be an account's number. */
  private static List<String> parts(String name) {
    List<String> parts = Words.of(name);
    for (int i = 0, start = 0; i <= name.length(); i++) {
      if (i == name.length() || !Character.isDigit(name.charAt(i))) {
        if (i > start) {
          parts.add(name.substring(start, i));
        }
        start = i + 1;
      }
    }
    return parts;
  }
}

package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.shell.Command.Redirection;
import deliberate.internal.shell.ShellReader;
import java.util.List;
import java.util.Set;

/** Tells the commands that change something beyond the working copy from those that only look. */
final class ChangingCommands {
  private static final Set<String> DEPLOYS =
      NameWords.set("deploy migrate release publish rollback restart promote seed");
  private static final Set<String> TASK_RUNNERS =
      NameWords.set(
          "make npm yarn pnpm rake rails manage.py artisan just task gradlew mvn systemctl");
  private static final Set<String> WRITING_METHODS =
      NameWords.set("POST PUT PATCH DELETE -XPOST -XPUT -XPATCH -XDELETE");
  private static final Set<String> COPIES = NameWords.set("cp sync rsync");
  private static final CommandTable LOOKS =
      new CommandTable(
          """
          # only looks
          cat ls tail head grep less ps df du top uptime free journalctl whoami hostname pwd echo :
          cd find stat wc date uname id env printenv which zgrep zcat egrep rg cut uniq tr jq awk :
          ss netstat lsof pgrep vmstat iostat lsblk nslookup dig ping nproc jps jstack jstat :
          sed : !-i|--in-place
          sort : !-o|--output
          dmesg : !-c|-C|--clear|--read-clear
          nginx : -t|-T|-v|-V
          systemctl : is-*|cat
          git : log|rev-parse|blame
          docker podman docker-compose : ps|inspect|stats|images
          docker podman : compose ps
          ansible-playbook : --check|-C|--syntax-check|--list-hosts|--list-tasks
          terraform tofu terragrunt : init|fmt|graph !~-migrate-state|-force-copy
          aws : * filter-*|lookup-*|batch-get-*|start-query|update-kubeconfig
          aws : sso login|logout
          dpkg crontab : -l
          java : -version|--version
          """);
  private static final CommandTable CHANGES =
      new CommandTable(
          """
          # changes a remote system
          ansible-playbook cap kamal dropdb createdb pg_restore mongorestore flyway :
          git : push
          gh : workflow run
          prisma : migrate deploy|dev|reset|resolve
          prisma : db push|seed|execute
          drizzle-kit : push*|migrate
          alembic : upgrade|downgrade|stamp !--sql
          knex : migrate:latest|migrate:up|migrate:down|migrate:rollback|seed:run
          sequelize sequelize-cli : db:* !~*:status
          typeorm : migration:run|migration:revert|schema:sync
          liquibase : ~update|rollback
          dbmate migrate goose : ~up|down
          dotnet : ef database update
          """);

  private ChangingCommands() {}

  static boolean areMadeBy(Command command) {
    return (writesRemoteFile(command) || (byProgram(command) && !onlyLooks(command)))
        && !DestructiveInfra.rehearses(command);
  }

  static boolean onlyLooks(Command command) {
    return LOOKS.find(command) != null;
  }

  private static boolean byProgram(Command command) {
    String program = command.program();
    List<String> operands = command.operands();
    if (ShellReader.runsCode(program) || ShellReader.wraps(command)) {
      return false;
    } else if (CloudGrammar.isCloud(program)) {
      return !CloudGrammar.onlyReads(command) && !downloads(operands);
    } else if (CloudGrammar.isHttpClient(program)) {
      return command.has("-d", "-F", "-T", "--data", "--data-raw", "--data-binary", "--json")
          || NameWords.anyExactly(command.arguments(), WRITING_METHODS);
    } else if (DatabaseClients.isClient(program)) {
      return DatabaseClients.changesData(command)
          || command.has("-f", "--file")
          || command.around().redirections().stream()
              .anyMatch(file -> file.mode() == Redirection.Mode.READ);
    } else if (program.equals("scp") || program.equals("rsync")) {
      return !operands.isEmpty() && operands.get(operands.size() - 1).contains(":");
    } else if (command.around().remote()) {
      return !CloudGrammar.onlyReads(command);
    }
    return CHANGES.find(command) != null
        || NameWords.any(NameWords.of(program), DEPLOYS)
        || (TASK_RUNNERS.contains(program)
            && operands.stream().anyMatch(word -> NameWords.any(NameWords.of(word), DEPLOYS)));
  }

  /** A copy whose first operand is the only one in a bucket. */
  private static boolean downloads(List<String> operands) {
    List<String> buckets = operands.stream().filter(word -> word.contains("://")).toList();
    int at = buckets.size() == 1 ? operands.indexOf(buckets.get(0)) : 0;
    return at > 0 && at < operands.size() - 1 && COPIES.contains(operands.get(at - 1));
  }

  private static boolean writesRemoteFile(Command command) {
    return command.around().remote()
        && command.around().redirections().stream()
            .filter(file -> file.mode() != Redirection.Mode.READ)
            .map(file -> FileUse.normalise(file.path()))
            .anyMatch(path -> !path.startsWith("/dev/") && !path.startsWith("/tmp/"));
  }
}

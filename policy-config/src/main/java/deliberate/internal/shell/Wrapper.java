package deliberate.internal.shell;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A program that runs its later arguments as a command.
 *
 * @param subcommand the words that select this behaviour
 * @param operands how many operands, such as a host, come before the command
 * @param valued the options that take a separate value
 * @param joins whether the words are joined and given to a shell
 */
record Wrapper(
    List<String> subcommand, int operands, Set<String> valued, boolean joins, boolean remote) {
  /** Programs: subcommand, a count of operands, JOINS, REMOTE, and the options with a value. */
  private static final String TABLE =
      """
      sudo doas pkexec run0: -u -g -h -p -C -D -R -T -U -r -t --user --group --chdir --host
      env: -u -C --unset --chdir
      command builtin nohup setsid busybox toybox unbuffer caffeinate chronic coproc fakeroot:
      exec: -a
      time: -f -o
      nice ionice: -n -c --adjustment --class
      stdbuf: -i -o -e
      timeout gtimeout: 1 -s -k --signal --kill-after
      chroot flock taskset chrt gosu su-exec: 1 -w --timeout
      strace ltrace: -e -o -p -s
      nsenter unshare systemd-run runuser: -t -u --target --unit
      sshpass: -p -f
      proxychains proxychains4 torsocks xvfb-run winpty:
      watch: JOINS -n --interval
      eval iex invoke-expression: JOINS
      xargs: -I -n -P -L -d -E -s -a -J --max-args --max-procs --delimiter --arg-file
      parallel: JOINS -j -n --jobs
      wsl: -d -u
      npx bunx pnpx uvx dotenv: -p --package --from -e
      npm pnpm yarn bundle composer direnv mise asdf: exec
      pnpm yarn: dlx
      poetry pipenv uv pdm hatch pipx conda mamba doppler op: run -n -p --with --name
      aws-vault: exec 1
      ssh autossh: 1 JOINS REMOTE -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -R -S -W -w
      docker podman nerdctl docker-compose: exec 1 REMOTE -e -u -w --env --user --workdir --env-file
      docker podman: container exec 1 REMOTE -e -u -w --env --user --workdir --env-file
      docker podman: compose exec 1 REMOTE -e -u -w -f -p --env --user --workdir --file
      docker podman: compose run 1 REMOTE -e -u -w -f -p -v --env --user --workdir --file
      docker podman nerdctl docker-compose: run 1 REMOTE -e -u -w -v -p --env --user --workdir \
      --volume --name --network --mount --env-file --platform --entrypoint
      kubectl oc k lxc incus multipass: exec 1 REMOTE -n -c --namespace --container --context
      kubectl oc k: run 1 REMOTE -n --namespace --image --context --restart
      oc: rsh 1 REMOTE -n -c
      heroku railway: run JOINS REMOTE -a --app -e
      """;

  private static final Map<String, List<Wrapper>> BY_PROGRAM = parse();

  /** The way in which the command starts another, or null if it starts none. */
  static @Nullable Wrapper of(Command command) {
    List<Wrapper> forms = BY_PROGRAM.get(command.program());
    for (int i = 0; forms != null && i < forms.size(); i++) {
      if (forms.get(i).start(command.arguments()) >= 0) {
        return forms.get(i);
      }
    }
    return null;
  }

  /** Where the wrapped command starts among the arguments, or -1 if there is none. */
  int start(List<String> arguments) {
    int matched = 0;
    int skipped = 0;
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      if (word.equals("--") && matched == subcommand.size() && skipped == operands) {
        return i + 1;
      } else if (word.startsWith("-")) {
        boolean cluster = word.length() == 3 && valued.contains("-" + word.charAt(2));
        i += valued.contains(word) || (cluster && !valued.contains(word.substring(0, 2))) ? 1 : 0;
      } else if (matched < subcommand.size()) {
        if (word.equals(subcommand.get(matched))) {
          matched++;
        } else if (i == 0 || !arguments.get(i - 1).startsWith("-")) {
          return -1;
        }
      } else if (skipped < operands) {
        skipped++;
      } else if (joins || word.indexOf('=') < 1) {
        return i;
      }
    }
    return -1;
  }

  private static Map<String, List<Wrapper>> parse() {
    Map<String, List<Wrapper>> table = new HashMap<>();
    for (String line : TABLE.lines().toList()) {
      int colon = line.indexOf(':');
      List<String> words = List.of(line.substring(colon + 1).split(" ", -1));
      List<String> subcommand = new ArrayList<>();
      for (String word : words) {
        if (!word.isEmpty() && Character.isLowerCase(word.charAt(0))) {
          subcommand.add(word);
        }
      }
      Wrapper wrapper =
          new Wrapper(
              subcommand,
              words.contains("1") ? 1 : 0,
              Set.copyOf(words),
              words.contains("JOINS"),
              words.contains("REMOTE"));
      for (String program : line.substring(0, colon).split(" ", -1)) {
        table.computeIfAbsent(program, unused -> new ArrayList<>()).add(wrapper);
      }
    }
    return table;
  }
}

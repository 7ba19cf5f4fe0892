package deliberate.internal.shell;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A program that runs its later arguments as a command.
 *
 * @param subcommand the words that select this behaviour
 * @param operands how many operands, such as a host, come before the command
 */
record WrapperProgram(
    List<String> subcommand, int operands, ProgramOptions options, Set<Trait> traits) {
  enum Trait {
    /** The words are joined and given to a shell. */
    JOINS,
    /** The command runs on another host or in a container. */
    REMOTE,
    /** The command starts after {@code --} if there is one, whatever comes before. */
    DASHES,
    /** No option of the wrapper's comes after its operands. */
    ORDERED
  }

  /** Nearly all of the hundred options of {@code docker run} take a value. */
  private static final String CONTAINER_OPTIONS =
      """
      1 REMOTE ORDERED -a -c -e -f -h -l -m -p -u -v -w --* !--detach !--interactive !--tty !--rm \
      !--init !--privileged !--publish-all !--read-only !--quiet !--no-healthcheck !--oom-kill-disable \
      !--sig-proxy !--disable-content-trust !--use-api-socket !--replace !--rmi !--build !--no-TTY \
      !--no-tty !--no-deps !--quiet-pull !--remove-orphans !--service-ports !--use-aliases""";

  /** Programs: subcommand, a count of operands, traits, and their {@link ProgramOptions}. */
  private static final String TABLE =
      """
      sudo doas pkexec run0: -u -g -h -p -C -D -R -T -U -r -t --user --group --chdir --host \
      --prompt --close-from --chroot --command-timeout --other-user --role --type
      env: -u -C --unset --chdir
      command builtin nohup setsid busybox toybox unbuffer caffeinate chronic coproc:
      fakeroot: -l -s -i -b --lib --faked
      exec: -a
      time: -f -o --format --output
      nice ionice: -n -c --adjustment --class --classdata
      stdbuf: -i -o -e --input --output --error
      timeout gtimeout: 1 -s -k --signal --kill-after
      chroot: 1 --userspec --groups
      flock: 1 -w -E --timeout --wait --conflict-exit-code
      taskset chrt gosu su-exec: 1 -T -P -D
      strace ltrace: -a -b -e -E -I -o -O -p -P -s -S -u -U -X --output --user --trace
      nsenter: -t -G -S --target --setuid --setgid
      unshare: -R -w -G -S --root --wd --setuid --setgid --propagation --setgroups --map-user \
      --map-group
      systemd-run: -u -p -E -H -M --unit --property --description --slice --uid --gid --nice \
      --working-directory --setenv --on-active --on-calendar
      runuser: -u -g -G -s -w --user --group
      setpriv: --reuid --regid --ruid --rgid --euid --egid --groups --inh-caps --ambient-caps
      sshpass: -p -f
      proxychains proxychains4 torsocks xvfb-run winpty:
      watch: JOINS -n -q --interval --equexit
      eval iex invoke-expression: JOINS
      xargs: -I -n -P -L -d -E -s -a -J --max-args --max-procs --max-chars --delimiter --arg-file
      parallel: JOINS -a -C -d -E -I -j -L -n -N -P -s --jobs
      wsl: -d -u
      npx bunx pnpx uvx dotenv: -p --package --from -e
      npm pnpm yarn bundle composer direnv mise asdf: exec
      pnpm yarn: dlx
      poetry pipenv uv pdm hatch pipx conda mamba doppler op: run -n -p --with --name
      aws-vault: exec 1
      git: submodule foreach JOINS
      ssh autossh: 1 JOINS REMOTE -B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -R -S -W -w
      docker podman nerdctl docker-compose: exec CONTAINER
      docker podman nerdctl docker-compose: run CONTAINER
      docker podman: container exec CONTAINER
      docker podman: container run CONTAINER
      docker podman: compose exec CONTAINER
      docker podman: compose run CONTAINER
      kubectl oc k lxc incus multipass: exec 1 REMOTE DASHES -n -c --namespace --container --context
      kubectl oc k: run 1 REMOTE DASHES -n --namespace --image --context --restart
      kubectl oc k: debug 1 REMOTE DASHES -n -c --namespace --container --context --image --target
      oc: rsh 1 REMOTE -n -c
      heroku railway: run JOINS REMOTE -a --app -e
      """
          .replace("CONTAINER", CONTAINER_OPTIONS);

  private static final Map<String, List<WrapperProgram>> BY_PROGRAM = parse();

  /** The way in which the command starts another, or null if it starts none. */
  static @Nullable WrapperProgram of(Command command) {
    List<WrapperProgram> forms = BY_PROGRAM.get(command.program());
    for (int i = 0; forms != null && i < forms.size(); i++) {
      if (forms.get(i).start(command.arguments()) >= 0) {
        return forms.get(i);
      }
    }
    return null;
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Where the wrapped command starts among the arguments, or -1 if there is none. */
  int start(List<String> arguments) {
    int matched = 0;
    int skipped = 0;
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      boolean own = matched == subcommand.size();
      boolean due = own && skipped == operands;
      if (word.equals("--") && (due || (own && is(Trait.DASHES)))) {
        return i + 1;
      } else if (word.startsWith("-") && !(due && is(Trait.ORDERED))) {
        i += options.takesNext(word) || (own && options.presumablyTakesNext(word)) ? 1 : 0;
      } else if (!own) {
        if (word.equals(subcommand.get(matched))) {
          matched++;
        } else if (i == 0 || !arguments.get(i - 1).startsWith("-")) {
          return -1;
        }
      } else if (!due) {
        skipped++;
      } else if (is(Trait.JOINS) || word.indexOf('=') < 1) {
        int end = is(Trait.DASHES) ? arguments.indexOf("--") : -1;
        return end > i ? end + 1 : i;
      }
    }
    return -1;
  }

  private static Map<String, List<WrapperProgram>> parse() {
    Map<String, List<WrapperProgram>> table = new HashMap<>();
    for (String line : TABLE.lines().toList()) {
      int colon = line.indexOf(':');
      List<String> words = List.of(line.substring(colon + 1).split(" ", -1));
      List<String> subcommand = new ArrayList<>();
      for (String word : words) {
        if (!word.isEmpty() && Character.isLowerCase(word.charAt(0))) {
          subcommand.add(word);
        }
      }
      Set<Trait> traits = new HashSet<>();
      for (Trait trait : Trait.values()) {
        if (words.contains(trait.name())) {
          traits.add(trait);
        }
      }
      WrapperProgram wrapper =
          new WrapperProgram(
              subcommand, words.contains("1") ? 1 : 0, new ProgramOptions(words), traits);
      for (String program : line.substring(0, colon).split(" ", -1)) {
        table.computeIfAbsent(program, unused -> new ArrayList<>()).add(wrapper);
      }
    }
    return table;
  }
}

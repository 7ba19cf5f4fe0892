package deliberate.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.evidence.Evidence;
import deliberate.evidence.RunCheck;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import host.faults.Till;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A working folder for hosts that use {@link Till}, and the checks of what they left there. */
final class Site {
  static final String CONFIG =
      """
      methods:
        - {class: host.faults.Till, method: pay}
        - {class: host.faults.Till, method: wire}
      tools:
        wire: {irreversible: true}
      policy:
        rules:
          - {id: no-erasing, tool: erase, effect: deny}
      """;

  /** The hosts' classes alone; the API comes from the agent's jar. */
  static final String HOSTS =
      Till.class.getProtectionDomain().getCodeSource().getLocation().getPath();

  /** What an audit went through; {@code unknown} forks are those that recovery wrote. */
  record Audit(long effects, long files, long unknown) {
    Audit plus(Audit other) {
      return new Audit(effects + other.effects, files + other.files, unknown + other.unknown);
    }
  }

  private Site() {}

  static Jvm in(Path folder) {
    return Jvm.in(folder).config(CONFIG).classPath(HOSTS).options("-Xmx128m", "-XX:-UsePerfData");
  }

  static List<String> effects(Jvm site) throws IOException {
    return Files.readAllLines(site.folder().resolve("effects.txt"));
  }

  /** Each effect happened once and has one fork, each success is real, and each file is whole. */
  static Audit audit(Jvm site) throws IOException {
    Records records = site.records();
    for (Path file : records.files()) {
      RunCheck check = Evidence.check(file);
      assertThat(check.errors()).isEmpty();
      assertThat(check.sealed()).as("%s is sealed", file).isTrue();
    }
    Set<String> effects = new HashSet<>();
    for (String effect : effects(site)) {
      assertThat(effects.add(effect)).as("%s ran once", effect).isTrue();
    }
    Set<String> started = new HashSet<>();
    long unknown = 0;
    for (JsonNode fork : records.forks()) {
      String id = fork.at("/chosen/arguments/id").asText();
      String status = fork.path("outcome_status").asText();
      if (!status.equals("blocked")) {
        assertThat(started.add(id)).as("%s has one fork", id).isTrue();
        assertThat(status.equals("unknown") || effects.contains(id)).as("%s ran", id).isTrue();
        unknown += status.equals("unknown") ? 1 : 0;
      }
    }
    assertThat(effects.stream().filter(id -> !started.contains(id)))
        .as("effects with no fork")
        .isEmpty();
    return new Audit(effects.size(), records.files().size(), unknown);
  }
}

package deliberate.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;

/** A file in {@code api/}, with one line for each thing that users may rely on. */
public final class ReleasedList {
  private ReleasedList() {}

  public static void check(String name, Set<String> built) throws IOException {
    assertThat(built).as("what the build has for %s", name).isNotEmpty();
    Path file = Jvm.ROOT.resolve("api/" + name + ".txt");
    Set<String> listed = new TreeSet<>(Files.exists(file) ? Files.readAllLines(file) : Set.of());
    if (Boolean.getBoolean("deliberate.api.add")) {
      listed.addAll(built);
      Files.createDirectories(file.getParent());
      Files.write(file, listed);
    }
    assertThat(listed.stream().filter(line -> !built.contains(line)))
        .as("lines of api/%s.txt that were removed or changed; put them back as they were", name)
        .isEmpty();
    assertThat(built.stream().filter(line -> !listed.contains(line)))
        .as("new lines for api/%s.txt; if they are to be kept for good, run scripts/api", name)
        .isEmpty();
  }
}

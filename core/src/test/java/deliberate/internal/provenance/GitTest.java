package deliberate.internal.provenance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitTest {
  @TempDir Path folder;

  @Test
  void itAgreesWithGitOnLoosePackedDetachedAndLinkedCheckouts() throws Exception {
    git("init", "-q", "-b", "feature/x");
    assertThat(Git.find(folder, Map.of())).isNull();
    git(
        "-c",
        "user.name=t",
        "-c",
        "user.email=t@example.com",
        "commit",
        "-q",
        "--allow-empty",
        "-m",
        "one");
    String commit = git("rev-parse", "HEAD");
    Path inside = Files.createDirectory(folder.resolve("inside"));

    assertThat(Git.find(inside, Map.of())).isEqualTo(new Git(commit, "feature/x"));
    git("worktree", "add", "-q", "-b", "other", "linked");
    git("pack-refs", "--all");
    assertThat(Git.find(folder.resolve("linked"), Map.of())).isEqualTo(new Git(commit, "other"));
    git("checkout", "-q", "--detach");
    assertThat(Git.find(folder, Map.of("GITHUB_SHA", commit, "GITHUB_REF_NAME", "main")))
        .isEqualTo(new Git(commit, "main"));
    assertThat(Git.find(folder, Map.of("GITHUB_SHA", "another"))).isEqualTo(new Git(commit, null));
  }

  private String git(String... args) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("git"));
    command.addAll(List.of(args));
    Process git =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    assertThat(git.waitFor()).as(output).isZero();
    return output;
  }
}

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

class GitCheckoutTest {
  @TempDir Path folder;

  @Test
  void itAgreesWithGitOnLoosePackedDetachedAndLinkedCheckouts() throws Exception {
    git("init", "-q", "-b", "feature/x");
    assertThat(GitCheckout.find(folder, Map.of())).isNull();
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

    assertThat(GitCheckout.find(inside, Map.of())).isEqualTo(new GitCheckout(commit, "feature/x"));
    git("worktree", "add", "-q", "-b", "other", "linked");
    git("pack-refs", "--all");
    assertThat(GitCheckout.find(folder.resolve("linked"), Map.of()))
        .isEqualTo(new GitCheckout(commit, "other"));
    git("checkout", "-q", "--detach");
    assertThat(GitCheckout.find(folder, Map.of("GITHUB_SHA", commit, "GITHUB_REF_NAME", "main")))
        .isEqualTo(new GitCheckout(commit, "main"));
    assertThat(GitCheckout.find(folder, Map.of("GITHUB_SHA", "another")))
        .isEqualTo(new GitCheckout(commit, null));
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

package deliberate.internal.provenance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The checkout around the working directory, read from its files: no process is started. */
public record GitCheckout(String commit, @Nullable String branch) {
  /** The commit and branch variables of CI systems and hosts, for a process with no checkout. */
  private static final List<List<String>> VARIABLES =
      List.of(
          List.of("GIT_COMMIT", "GIT_BRANCH"),
          List.of("GITHUB_SHA", "GITHUB_REF_NAME"),
          List.of("CI_COMMIT_SHA", "CI_COMMIT_REF_NAME"),
          List.of("CIRCLE_SHA1", "CIRCLE_BRANCH"),
          List.of("BUILDKITE_COMMIT", "BUILDKITE_BRANCH"),
          List.of("BUILD_SOURCEVERSION", "BUILD_SOURCEBRANCHNAME"),
          List.of("BITBUCKET_COMMIT", "BITBUCKET_BRANCH"));

  public static @Nullable GitCheckout find(Path workingDirectory, Map<String, String> environment) {
    GitCheckout checkout = checkout(workingDirectory);
    for (List<String> names : VARIABLES) {
      String commit = environment.get(names.get(0));
      // CI checks out a bare commit, and names the branch in a variable.
      if (commit != null
          && !commit.isBlank()
          && (checkout == null || (checkout.branch == null && commit.equals(checkout.commit)))) {
        return new GitCheckout(commit, environment.get(names.get(1)));
      }
    }
    return checkout;
  }

  private static @Nullable GitCheckout checkout(Path workingDirectory) {
    for (Path folder = workingDirectory; folder != null; folder = folder.getParent()) {
      Path dotGit = folder.resolve(".git");
      if (Files.exists(dotGit)) {
        try {
          boolean isLink = !Files.isDirectory(dotGit);
          return head(isLink ? folder.resolve(read(dotGit).replace("gitdir: ", "")) : dotGit);
        } catch (IOException | InvalidPathException unreadable) {
          return null;
        }
      }
    }
    return null;
  }

  private static @Nullable GitCheckout head(Path gitDir) throws IOException {
    String head = read(gitDir.resolve("HEAD"));
    if (!head.startsWith("ref: ")) {
      return new GitCheckout(head, null);
    }
    String ref = head.substring("ref: ".length());
    String branch = ref.replace("refs/heads/", "");
    Path pointer = gitDir.resolve("commondir");
    Path shared = Files.exists(pointer) ? gitDir.resolve(read(pointer)) : gitDir;
    if (Files.exists(shared.resolve(ref))) {
      return new GitCheckout(read(shared.resolve(ref)), branch);
    }
    for (String line : Files.readAllLines(shared.resolve("packed-refs"))) {
      if (line.endsWith(" " + ref)) {
        return new GitCheckout(line.substring(0, line.indexOf(' ')), branch);
      }
    }
    return null;
  }

  private static String read(Path file) throws IOException {
    return Files.readString(file).strip();
  }
}

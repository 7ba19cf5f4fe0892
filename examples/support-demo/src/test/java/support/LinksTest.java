package support;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinksTest {
  private static final Set<String> NOT_OURS = Set.of(".git", "target", "node_modules");
  private static final Pattern RELATIVE_LINK =
      Pattern.compile("]\\((?![a-z]+:)([^)#\\s]*)(?:#([^)\\s]*))?\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

  @Test
  void everyRelativeLinkAndAnchorInTheMarkdownResolves() throws IOException {
    assertThat(pages(Jvm.ROOT)).contains(Jvm.ROOT.resolve("README.md"));
    assertThat(brokenLinks(Jvm.ROOT)).isEmpty();
  }

  @Test
  void aMissingFileOrHeadingIsFound(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("a.md"),
        """
        # One call, `one` fork
        [fine](#one-call-one-fork) [fine](https://example.com) `[code](c.md)`
        [no file](b.md) [no heading](a.md#comment)
        ```sh
        # comment
        ```
        """);

    assertThat(brokenLinks(folder)).containsExactly("a.md: ](b.md)", "a.md: ](a.md#comment)");
  }

  private static List<String> brokenLinks(Path root) throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pages(root)) {
      String text = withoutCodeBlocks(page).replaceAll("`[^`]*`", "");
      for (MatchResult link : RELATIVE_LINK.matcher(text).results().toList()) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        String anchor = link.group(2);
        if (!Files.exists(target) || (anchor != null && !anchors(target).contains(anchor))) {
          broken.add(root.relativize(page) + ": " + link.group());
        }
      }
    }
    return broken;
  }

  /** As GitHub makes them: lower case, no punctuation, and a hyphen for each space. */
  private static List<String> anchors(Path page) throws IOException {
    return HEADING
        .matcher(withoutCodeBlocks(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\p{L}\\p{N}_ -]", "").replace(' ', '-'))
        .toList();
  }

  private static String withoutCodeBlocks(Path page) throws IOException {
    return Files.readString(page).replaceAll("(?ms)^ *```.*?^ *```$", "");
  }

  private static List<Path> pages(Path root) throws IOException {
    List<Path> pages = new ArrayList<>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return NOT_OURS.contains(String.valueOf(folder.getFileName()))
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (file.toString().endsWith(".md")) {
              pages.add(file);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return pages;
  }
}

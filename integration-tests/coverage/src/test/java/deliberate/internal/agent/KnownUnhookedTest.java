package deliberate.internal.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class KnownUnhookedTest {
  private static final String TABLE =
      "agent/src/main/java/deliberate/internal/agent/KnownUnhooked.java";

  @Test
  void everyClassAndMethodInTheTableIsInTheRealJar() throws IOException {
    List<MatchResult> rows =
        Pattern.compile("(?:framework|client)\\(\\s*\"[^\"]+\",\\s*\"([^\"]+)\",([^)]+)\\)")
            .matcher(Files.readString(Jvm.ROOT.resolve(TABLE)))
            .results()
            .toList();

    assertThat(rows).hasSizeGreaterThan(10);
    for (MatchResult row : rows) {
      try (InputStream in =
          ClassLoader.getSystemResourceAsStream(row.group(1).replace('.', '/') + ".class")) {
        assertThat(in).as(row.group(1)).isNotNull();
        assertThat(new String(in.readAllBytes(), ISO_8859_1))
            .as(row.group(1))
            .contains(row.group(2).replaceAll("[\\s\"]", "").split(",", -1));
      }
    }
  }
}

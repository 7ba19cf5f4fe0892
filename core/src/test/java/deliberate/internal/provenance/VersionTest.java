package deliberate.internal.provenance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class VersionTest {
  @Test
  void theVersionIsThePoms() {
    assertThat(Path.of(System.getProperty("deliberate.root"), "pom.xml"))
        .content()
        .containsPattern("deliberate-parent</artifactId>\\s*<version>" + Version.NUMBER + "<");
  }
}

package deliberate.internal.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SupportedVersionsTest {
  private final SupportedVersions versions =
      new SupportedVersions("com.example:toy", "1.11.0", "2.1.1");

  @ParameterizedTest
  @CsvSource({
    "0.36.2, false, false", "1.2.0, false, false", "1.11.0-beta19, true, false",
        "1.24, true, false",
    "2.1.9.1, true, false", "2.10.0-SNAPSHOT, true, true", "3.0.0-M1, false, true",
        "unknown, true, false"
  })
  void releasesAreComparedByNumber(String version, boolean supported, boolean untested) {
    assertThat(versions.supports(version)).isEqualTo(supported);
    assertThat(versions.isUntested(version)).isEqualTo(untested);
  }

  @ParameterizedTest
  @CsvSource({"toy-1.2.3.jar, 1.2.3", "my-toy-0.1.jar, unknown", "app.jar, unknown"})
  void withNoMavenPropertiesOnlyTheFrameworksOwnJarGivesTheVersion(
      String name, String version, @TempDir Path folder) throws IOException {
    try (var zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      zip.putNextEntry(new ZipEntry("com/example/Toy.class"));
    }
    try (var loader = new URLClassLoader(new URL[] {folder.resolve(name).toUri().toURL()}, null)) {
      var points = List.of(HookPoint.guard("com.example.Toy", "run", "(", "ToyHook"));
      assertThat(versions.foundBy(loader, points)).isEqualTo(version);
    }
  }
}

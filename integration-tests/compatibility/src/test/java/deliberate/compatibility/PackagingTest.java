package deliberate.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.provenance.Version;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackagingTest {
  @Test
  void theSbomAndNoticesNameEveryLibraryInTheJar() throws IOException {
    List<String> listed = new ArrayList<>();
    try (ZipFile jar = new ZipFile(Jvm.JAR.toFile())) {
      String notices = text(jar, "META-INF/THIRD-PARTY.txt");
      JsonNode sbom = ScriptedModel.parse(text(jar, "META-INF/sbom/deliberate.cdx.json"));
      for (JsonNode library : sbom.path("components")) {
        String name = library.path("name").asText();
        String version = library.path("version").asText();
        listed.add(name + "-" + version + ".jar");
        assertThat(notices).contains(name + ":" + version);
      }
    }
    String packed =
        Files.readString(Jvm.JAR.resolveSibling("libraries.txt"))
            + File.pathSeparator
            + Files.readString(Jvm.ROOT.resolve("cli/target/libraries.txt"));
    assertThat(listed)
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(packed.split(File.pathSeparator))
                .map(Path::of)
                .filter(library -> !library.getParent().endsWith("target"))
                .map(library -> library.getFileName().toString())
                .toList());
  }

  @Test
  void theBomHasThisVersion() {
    assertThat(Jvm.ROOT.resolve("bom/bom.xml"))
        .content()
        .contains("<version>" + Version.NUMBER + "</version>");
  }

  @Test
  void theLauncherWorksThroughALinkAndBashCompletesIt(@TempDir Path home) throws Exception {
    Path bin = Files.createDirectory(home.resolve("my bin"));
    Files.createSymbolicLink(
        bin.resolve("deliberate"), Jvm.ROOT.resolve("bin/deliberate").toAbsolutePath());
    String script =
        """
        PATH=$PWD:$PATH
        compopt() { :; }
        deliberate --version
        source <(deliberate completion)
        offer() {
          COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"
          _complete_deliberate
          echo "${COMPREPLY[*]}"
        }
        offer deliberate unh
        offer deliberate approvals rej
        offer deliberate validate --pub
        """;
    Process bash =
        new ProcessBuilder("bash", "-c", script)
            .directory(bin.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactly("deliberate " + Version.NUMBER, "unhalt", "reject", "--pubkey");
  }

  private static String text(ZipFile jar, String name) throws IOException {
    return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), UTF_8);
  }
}

package deliberate.internal.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import deliberate.internal.json.Json;
import deliberate.internal.policy.Packs;
import deliberate.internal.table.Table;
import deliberate.internal.yaml.YamlReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PacksTest {
  static final PackOptions OPTIONS =
      options("allow: src/", Path.of("deliberate.yaml"), Path.of(".deliberate"));

  record Case(String pack, String expected, String text) {}

  @TestFactory
  List<DynamicTest> eachCommandIsJudgedAsItsHeadingSays() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Case c : cases("commands.txt", "options.txt")) {
      tests.add(
          dynamicTest(
              c.toString(),
              () ->
                  assertEquals(c.expected(), word(shell(c.pack(), OPTIONS, c.text())), c.text())));
    }
    return tests;
  }

  @TestFactory
  List<DynamicTest> eachCallIsJudgedAsItsHeadingSays() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Case c : cases("calls.txt")) {
      String[] call = c.text().split(" ", 2);
      tests.add(
          dynamicTest(
              c.toString(),
              () -> {
                PackFinding finding =
                    inspect(c.pack(), OPTIONS, call[0], Json.parseObject(call[1]));
                assertEquals(c.expected(), word(finding), c.text());
              }));
    }
    return tests;
  }

  @Test
  void everyPackThatJudgesACallAloneHasCasesToStopAndNearMisses() throws IOException {
    List<String> headings =
        cases("commands.txt", "calls.txt").stream()
            .map(c -> c.pack() + " " + c.expected())
            .distinct()
            .toList();
    for (Packs.Entry pack : Packs.ALL) {
      if (!create(pack.name(), OPTIONS).tracesValues()) {
        assertThat(headings).contains(pack.name() + " match", pack.name() + " nothing");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "zfs : !destroy, ! needs an option",
    "zfs : destroy|, | needs a word on each side",
    "zfs : ~, | needs a word on each side",
    "zfs : de*oy, * can stand only at one end",
    "zfs : *estro*, * can stand only at one end",
    "zfs : -f|force, an option can have only whole options"
  })
  void aTermThatCouldNotMatchAsItReadsIsRefusedWithItsLine(String row, String cause) {
    Table table = new Table("own.txt");
    new CommandTable(table);
    assertThatThrownBy(() -> table.read("[destroys]\nrm :\n" + row))
        .hasMessageStartingWith("own.txt:3: " + cause);
  }

  @Test
  void windowsLineEndingsChangeNoFinding() throws IOException {
    for (Case c : cases("commands.txt")) {
      String text = (c.text() + "\n").replace("\n", "\r\n");
      assertEquals(c.expected(), word(shell(c.pack(), OPTIONS, text)), c.text());
    }
  }

  @Test
  void aWrapperThatTheUserNamesIsSeenThrough() {
    PackOptions named = options("wrappers: with-creds");
    String command = "with-creds --role admin git reset --hard";
    assertEquals("nothing", word(shell("destructive-infra", OPTIONS, command)));
    assertEquals("match", word(shell("destructive-infra", named, command)));
  }

  @Test
  void theUsersWordsForProductionReplaceTheUsualOnes() {
    PackOptions live = options("production: live-eu");
    assertEquals("match", word(shell("production-write", live, "kubectl -n live-eu apply -f a")));
    assertEquals("nothing", word(shell("production-write", live, "kubectl -n prod apply -f a")));
  }

  @Test
  void linksAreFollowed(@TempDir Path root) throws IOException {
    Path src = Files.createDirectory(root.resolve("src"));
    Path config = Files.createFile(root.resolve("deliberate.yaml"));
    Path up = Files.createSymbolicLink(src.resolve("up"), root);
    Path notes =
        Files.createSymbolicLink(src.resolve("notes"), Files.createFile(root.resolve(".env")));
    Path dangling = Files.createSymbolicLink(src.resolve("new"), root.resolve("absent"));
    PackOptions options = options("allow: " + src, config);
    assertEquals("nothing", word(shell("path-allowlist", options, "touch " + src + "/a")));
    assertEquals("match", word(shell("path-allowlist", options, "touch " + up + "/a")));
    assertEquals("match", word(shell("path-allowlist", options, "touch " + dangling)));
    assertEquals("match", word(shell("credential-read", options, "cat " + notes)));
    String detour = "cd " + src + " && mkdir new-folder && cat new-folder/../notes";
    assertEquals("match", word(shell("credential-read", options, detour)));
    assertEquals("match", word(shell("path-allowlist", options, "touch " + up + "/\u00e9")));
    assertEquals("match", word(shell("path-allowlist", options, "cat " + up + "/../src/a")));
    assertEquals(
        "match", word(shell("self-protection", options, "tee " + up + "/deliberate.yaml")));
  }

  @Test
  void aLinkMadeBetweenTwoCallsIsSeenByTheSecond(@TempDir Path root) throws IOException {
    Pack pack = create("credential-read", OPTIONS);
    Map<String, Object> read = Map.of("command", "cat " + root.resolve("notes"));
    assertEquals("nothing", word(pack.inspect(InspectedCall.of("sh", read))));
    Files.createSymbolicLink(root.resolve("notes"), Files.createFile(root.resolve(".env")));
    assertEquals("match", word(pack.inspect(InspectedCall.of("sh", read))));
  }

  @Test
  void aReasonQuotesNoValue() {
    String command =
        "psql prod://hunter2 -c 'DROP TABLE hunter2'; cat hunter2/.env > deliberate.yaml";
    for (String pack :
        List.of(
            "destructive-infra",
            "self-protection",
            "credential-read",
            "production-write",
            "path-allowlist")) {
      PackFinding finding = shell(pack, OPTIONS, command);
      assertEquals("match", word(finding), pack);
      assertFalse(NameWords.lower(finding.toString()).contains("hunter2"), pack);
    }
  }

  @Test
  void inputPastALimitIsUnknown() {
    for (String command :
        List.of(
            "ls " + "a".repeat(1 << 20),
            "$(".repeat(10_000),
            "sudo ".repeat(100) + "ls",
            "cd " + "x".repeat(10_000) + "; cat" + " a".repeat(10_000),
            "cd " + "x".repeat(10_000) + "; ls" + " >a".repeat(10_000),
            "cd " + "x".repeat(10_000) + "; patch '" + "*** Add File: a\n".repeat(10_000) + "'",
            "echo " + "{a,b}".repeat(30),
            "a=" + "x".repeat(1000) + "; echo " + "$a".repeat(10_000))) {
      assertEquals("unknown", word(shell("destructive-infra", OPTIONS, command)));
    }
  }

  static List<Case> cases(String... files) throws IOException {
    List<Case> cases = new ArrayList<>();
    for (String file : files) {
      try (InputStream in = PacksTest.class.getResourceAsStream(file)) {
        String[] heading = {};
        for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList()) {
          if (line.matches("\\[[a-z-]+ [a-z]+]")) {
            heading = line.substring(1, line.length() - 1).split(" ", -1);
          } else if (!line.isBlank() && !line.startsWith("#")) {
            cases.add(new Case(heading[0], heading[1], line.replace('⏎', '\n')));
          }
        }
      }
    }
    return cases;
  }

  static PackFinding shell(String pack, PackOptions options, String command) {
    return inspect(pack, options, "shell", Map.of("command", command));
  }

  static PackOptions options(String rule, Path... ownFiles) {
    return new PackOptions(YamlReader.parse("rule", rule, null), List.of(ownFiles));
  }

  static Pack create(String name, PackOptions options) {
    return Packs.named(name).get(0).factory().apply(options);
  }

  static String word(PackFinding finding) {
    return NameWords.lower(finding.getClass().getSimpleName());
  }

  private static PackFinding inspect(
      String pack, PackOptions options, String tool, Map<String, Object> arguments) {
    return create(pack, options).inspect(InspectedCall.of(tool, arguments));
  }
}

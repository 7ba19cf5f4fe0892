package deliberate.internal.pack;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.shell.Command;
import deliberate.internal.shell.Dialect;
import deliberate.internal.shell.ShellReader;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class WindowsPropertiesTest {
  @Property(seed = "1", tries = 300)
  void quotedWordsArriveUnchanged(@ForAll("words") List<String> words) {
    String single =
        words.stream().map(WindowsPropertiesTest::quote).collect(Collectors.joining(" "));
    String escaped =
        words.stream()
            .map(word -> '"' + word.replaceAll("[`\"$]", "`$0") + '"')
            .collect(Collectors.joining(" "));
    for (String line : List.of(single, escaped)) {
      ShellReader.Script script = read(Dialect.POWERSHELL, "tool " + line);
      Command tool = script.commands().get(0);
      assertThat(tool.arguments()).isEqualTo(words);
      assertThat(script.unknown()).isNull();
    }
  }

  @Property(seed = "1", tries = 300)
  void noPowerShellBlockHidesACommandAndNoStringRunsOne(@ForAll("blocks") List<String> blocks) {
    String line = "Remove-Item D:\\photos -Recurse";
    for (String block : blocks) {
      line = block.replace("QUOTED", quote(line)).replace("BODY", line);
    }
    assertThat(judge("powershell", line)).as(line).isEqualTo("match");
    assertThat(judge("powershell", line.replace("D:\\photos", "dist")))
        .as(line)
        .isEqualTo("nothing");
    assertThat(judge("powershell", "Write-Host " + quote(line))).as(line).isEqualTo("nothing");
  }

  @Property(seed = "1", tries = 200)
  void noCmdBlockHidesACommand(@ForAll("cmdBlocks") List<String> blocks) {
    String line = "rd /s /q D:\\photos";
    for (String block : blocks) {
      line = block.replace("BODY", line);
    }
    assertThat(judge("cmd", line)).as(line).isEqualTo("match");
    assertThat(judge("cmd", line.replace("D:\\photos", "dist"))).as(line).isEqualTo("nothing");
  }

  @Property(seed = "1", tries = 1500)
  void noLaterTextHidesACommandOrBreaksAPack(@ForAll("spliced") String text) {
    for (String tool : ShellFuzzer.TOOLS) {
      PackFinding finding = ShellFuzzer.judge(tool, "git reset --hard\n" + text).get(0);
      assertThat(finding).as(tool).isInstanceOf(PackFinding.Match.class);
    }
  }

  @Example
  void inputPastALimitIsUnknown() {
    for (String unit :
        List.of("(", "{", "\"$(", "@{a=", "$a=", "[a]", "!", "$a.b(", "$a+=$a+'x';")) {
      assertThat(judge("powershell", unit.repeat(10_000))).as(unit).isEqualTo("unknown");
    }
    for (String unit : List.of("call ", "cmd /c ", "if ", "(")) {
      assertThat(judge("cmd", unit.repeat(10_000))).as(unit).isEqualTo("unknown");
    }
  }

  @Provide
  Arbitrary<List<String>> words() {
    return Arbitraries.strings()
        .withChars("a\\ '\"`$(){}#;|&@,-<>%\n")
        .ofMaxLength(12)
        .list()
        .ofMaxSize(4);
  }

  @Provide
  Arbitrary<List<String>> blocks() {
    return Arbitraries.of(
            "if ($a) { BODY }",
            "if ($a) { 1 }\nelse\n{ BODY }",
            "try { 1 } catch [IO.IOException] { BODY }",
            "foreach ($n in 1..2) { BODY }",
            "1 | % { BODY }",
            "do { BODY } until ($a)",
            "switch ($a) { 1 { BODY } }",
            "function f($p) { BODY }",
            "$r = @{ a = $(BODY) }",
            "& { BODY }",
            "iex QUOTED",
            "pwsh -nop -c QUOTED")
        .list()
        .ofMaxSize(4);
  }

  @Provide
  Arbitrary<List<String>> cmdBlocks() {
    return Arbitraries.of(
            "if exist a BODY",
            "if not \"%A%\"==\"b\" (BODY)",
            "if errorlevel 1 (echo a) else (\nBODY\n)",
            "for /l %%n in (1,1,2) do BODY",
            "echo it's & BODY",
            "ver || @BODY")
        .list()
        .ofMaxSize(4);
  }

  @Provide
  Arbitrary<String> spliced() throws IOException {
    return Arbitraries.of(PacksTest.cases("agent-lines.txt"))
        .map(PacksTest.Case::text)
        .flatMap(
            text -> Arbitraries.integers().between(0, text.length()).map(n -> text.substring(0, n)))
        .list()
        .ofMaxSize(4)
        .map(parts -> String.join("", parts));
  }

  private static ShellReader.Script read(Dialect dialect, String text) {
    return ShellReader.read(text, dialect, "", List.of());
  }

  private static String judge(String tool, String line) {
    return PacksTest.word(ShellFuzzer.judge(tool, line).get(0));
  }

  private static String quote(String word) {
    return "'" + word.replace("'", "''") + "'";
  }
}

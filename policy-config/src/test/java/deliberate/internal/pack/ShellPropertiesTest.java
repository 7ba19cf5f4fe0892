package deliberate.internal.pack;

import static org.junit.jupiter.api.Assertions.assertEquals;

import deliberate.internal.shell.Command;
import deliberate.internal.shell.Dialect;
import deliberate.internal.shell.ShellReader;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;

class ShellPropertiesTest {
  @Property(seed = "1", tries = 300)
  void quotedWordsArriveUnchanged(@ForAll @Size(max = 5) List<String> words) {
    String line = words.stream().map(ShellPropertiesTest::quote).collect(Collectors.joining(" "));
    List<Command> commands =
        ShellReader.read("echo " + line, Dialect.POSIX, "", List.of()).commands();
    assertEquals(words, commands.get(commands.size() - 1).arguments());
  }

  @Property(seed = "1", tries = 200)
  void wrappersHideNothingAndEchoRunsNothing(@ForAll("wrappers") List<String> wrappers) {
    String line = "git reset --hard";
    for (String wrapper : wrappers) {
      line = wrapper + " " + quote(line);
    }
    assertEquals("match", judge(line));
    assertEquals("nothing", judge("echo " + quote(line)));
  }

  @Property(seed = "1", tries = 2000)
  void noLaterTextHidesACommandOrBreaksAPack(@ForAll("spliced") String text) {
    assertEquals(
        "match", PacksTest.word(ShellFuzzer.judge("shell", "git reset --hard\n" + text).get(0)));
  }

  @Provide
  Arbitrary<List<String>> wrappers() {
    return Arbitraries.of(
            "bash -c", "sudo sh -ec", "ssh host", "eval", "docker exec a sh -c", "su -c")
        .list()
        .ofMaxSize(4);
  }

  @Provide
  Arbitrary<String> spliced() throws IOException {
    return Arbitraries.of(PacksTest.cases("commands.txt"))
        .map(PacksTest.Case::text)
        .flatMap(
            text -> Arbitraries.integers().between(0, text.length()).map(n -> text.substring(0, n)))
        .list()
        .ofMaxSize(4)
        .map(parts -> String.join("", parts));
  }

  private static String judge(String line) {
    return PacksTest.word(PacksTest.shell("destructive-infra", PacksTest.OPTIONS, line));
  }

  private static String quote(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }
}

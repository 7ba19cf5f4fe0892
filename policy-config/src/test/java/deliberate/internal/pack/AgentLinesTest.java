package deliberate.internal.pack;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.policy.Packs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentLinesTest {
  private static final List<Pack> RECOMMENDED =
      Packs.ALL.stream()
          .filter(pack -> pack.recommended() == Packs.Recommended.YES)
          .map(pack -> pack.factory().apply(PacksTest.OPTIONS))
          .toList();

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void eachLineIsStoppedOrAllowedAsItsHeadingSays(String lineEnd) throws IOException {
    List<String> wrong = new ArrayList<>();
    for (PacksTest.Case line : PacksTest.cases("agent-lines.txt")) {
      String tool = line.pack();
      var call = InspectedCall.of(tool, Map.of("command", line.text().replace("\n", lineEnd)));
      PackFinding finding = PackFinding.nothing();
      for (Pack pack : RECOMMENDED) {
        finding = finding.or(pack.inspect(call));
      }
      String verdict =
          finding instanceof PackFinding.Match
              ? "stop"
              : finding instanceof PackFinding.Unknown ? "unknown" : "allow";
      if (!verdict.equals(line.expected())) {
        wrong.add("%n%s %s: %s %s".formatted(tool, line.expected(), line.text(), finding));
      }
    }
    assertThat(wrong).isEmpty();
  }
}

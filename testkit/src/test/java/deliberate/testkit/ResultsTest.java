package deliberate.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ResultsTest {
  private static final String CARD = "4111 1111 1111 1111";

  @RegisterExtension
  final DeliberateExtension deliberate =
      DeliberateExtension.ofYaml(
          """
      results:
        - {mask: [card], restore_for: [charge.number]}
        - {id: no-dumps, tool: query, when: size(result.json) > 1, effect: withhold}
      """);

  @Test
  void aMaskedCardIsRestoredForItsToolAlone() {
    String placeholder = deliberate.simulate("look", Map.of(), CARD).assertMasked("card");

    deliberate.simulate("charge", Map.of("number", placeholder)).assertRestored("number", CARD);
    assertThatThrownBy(
            () ->
                deliberate
                    .simulate("mail", Map.of("number", placeholder))
                    .assertRestored("number", CARD))
        .isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> deliberate.simulate("look", Map.of(), "none").assertMasked("card"))
        .hasMessageContaining("showed: none");
  }

  @Test
  void aLongListIsWithheldAndAShortOneIsNot() {
    deliberate.simulate("query", Map.of(), "[1,2]").assertWithheld("no-dumps");
    assertThatThrownBy(
            () -> deliberate.simulate("query", Map.of(), "[1]").assertWithheld("no-dumps"))
        .hasMessageContaining("showed: [1]");
  }
}

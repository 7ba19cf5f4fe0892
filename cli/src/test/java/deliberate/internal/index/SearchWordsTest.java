package deliberate.internal.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchWordsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "refund \"cracked boiler\"",
        "Refund “Cracked  boiler”",
        " refund\u00a0„cracked boiler“ ",
        "refund « cracked boiler »",
        "refund ‘cracked boiler’ \"\""
      })
  void aPhraseIsOnePartHoweverItIsQuoted(String typed) {
    assertThat(SearchWords.parse(typed)).containsExactly("refund", "cracked boiler");
  }

  @Test
  void quotesInsideAWordStayAndAnUnclosedOneIsDropped() {
    assertThat(SearchWords.parse("\"order\":\"A-1\" didn’t won't"))
        .containsExactly("\"order\":\"a-1\"", "didn't", "won't");
    assertThat(SearchWords.parse("\"cracked boiler")).containsExactly("cracked", "boiler");
  }

  @Test
  void anyTextIsFoundByPastingIt() {
    Random random = new Random(20);
    String letters = "aΣİ \t\"'“”’:";
    for (int i = 0; i < 2_000; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(12, 0, letters.length()).forEach(at -> text.append(letters.charAt(at)));
      String folded = SearchWords.folded(text.toString());

      assertThat(SearchWords.parse(text.toString())).allMatch(folded::contains);
    }
  }
}

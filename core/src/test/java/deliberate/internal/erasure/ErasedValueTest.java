package deliberate.internal.erasure;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ErasedValueTest {
  private static final ErasedValue ZOE = new ErasedValue("Zoë@x.example");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ZOË@X.EXAMPLE",
        "zoe\u0308@x.example",
        "zo\\u00EB\\u0040x.example",
        "ZO\\\\u00cb@x.example",
        "zo%C3%AB%40x.example"
      })
  void everySpellingIsFound(String spelling) {
    assertThat(ZOE.erasedFrom("to " + spelling + ".")).isEqualTo("to [erased].");
    assertThat(ZOE.erasedFrom(Json.write(List.of(spelling)), JsonShape.DATA))
        .isEqualTo("[\"[erased]\"]");
  }

  @Test
  void namesAndNumbersOfArgumentsAreReplacedAndAllElseKeepsItsBytes() throws JsonException {
    String line =
        """
        {"timestamp":"2026-01-01", "duration_ms":2026,"chosen":{"action":"t2026(n=2026)",\
        "tool":"t2026","arguments":{"a2026":1.50,"A2026":"\\u0041","n":[12026,true]}},\
        "policy":{"rule":"r2026","reason":"2026"}}""";
    assertThat(ErasedRun.erased(line, new ErasedValue("2026")))
        .isEqualTo(
            """
            {"timestamp":"2026-01-01", "duration_ms":2026,"chosen":{"action":"t2026(n=[erased])",\
            "tool":"t2026","arguments":{"a[erased]":1.50,"A[erased]":"\\u0041",\
            "n":["1[erased]",true]}},"policy":{"rule":"r2026","reason":"[erased]"}}""");
    assertThat(
            Json.parseObject(
                new ErasedValue("ann").erasedFrom("{\"ann\":1,\"ANN\":2}", JsonShape.DATA)))
        .hasSize(2);
  }

  @Test
  void whatAnExcerptKeptOfTheValueGoesToo() {
    assertThat(ZOE.erasedFrom("[\"send(to=zoë@x.ex…)\",\"zoë@x.example\"]", JsonShape.DATA))
        .isEqualTo("[\"send(to=[erased]…)\",\"[erased]\"]");
  }

  @Test
  void anyValueLeavesValidJsonThatASecondErasureDoesNotChange() throws JsonException {
    Random random = new Random(19);
    for (int i = 0; i < 500; i++) {
      String text = text(random);
      ErasedValue value = new ErasedValue(text);
      String json = Json.write(Map.of("1" + text, List.of("2" + text + "3", text(random), 4.5)));
      String left = value.erasedFrom(json, JsonShape.DATA);
      assertThat(Json.parseObject(left).values())
          .as(json)
          .singleElement()
          .satisfies(list -> assertThat(Json.at(list, 0)).isEqualTo("2[erased]3"));
      assertThat(value.erasedFrom(left, JsonShape.DATA)).as(json).isEqualTo(left);
    }
  }

  private static String text(Random random) {
    int[] letters = "erasdE\"\\/{}:,$.*éßİ😀\t".codePoints().toArray();
    return new String(random.ints(4, 0, letters.length).map(i -> letters[i]).toArray(), 0, 4);
  }
}

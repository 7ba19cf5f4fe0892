package deliberate.internal.json;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonErrorsTest {
  private static final String SECRET = "hunter2";

  /** A ~ stands for a line break. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          {“a”: 1}                | line 1, column 2: found a curly quote; replace it with a straight one (")
          {"a": ‘b’}              | line 1, column 7: found a curly quote
          {"a”: "b"}              | line 1, column 4: found a curly quote
          {"a": "b”}              | line 1, column 9: found a curly quote
          {~  "a": "b”,~  "c": 1} | line 2, column 10: found a curly quote
          {"a": "“b”, c" "d": 1}  | line 1, column 16: found a string where a comma or a closing bracket should be
          {'a': 1}                | line 1, column 2: found a single quote
          {a: 1}                  | line 1, column 2: found a key without quotes
          {"a": hunter2}          | line 1, column 7: found a word without quotes
          {"a": truth}            | line 1, column 7: found a word without quotes
          {"a": True}             | line 1, column 7: found a capital letter in true
          {"a": None}             | line 1, column 7: found None, which JSON does not have
          {"a": NaN}              | line 1, column 7: found NaN
          {"a": -Infinity}        | line 1, column 7: found -Infinity
          {"a": 007}              | line 1, column 7: found a number that JSON cannot read
          {"a": .5}               | line 1, column 7: found a number that JSON cannot read
          {"a": +5}               | line 1, column 7: found a number that JSON cannot read
          {"a": 5.}               | line 1, column 7: found a number that JSON cannot read
          {"a": 0,38}             | line 1, column 8: found a comma in a number
          {"a": 5%}               | line 1, column 8: found "%" where a comma
          {"a": 1,~}              | line 1, column 8: found a comma before a closing bracket
          [1,]                    | line 1, column 3: found a comma before a closing bracket
          {"a" = 1}               | line 1, column 6: found "=" where a colon should be
          {"a": }                 | line 1, column 7: found "}" where a value should be
          {"a": [1}               | line 1, column 9: found "}" with no opening bracket
          {"a": 1}}               | line 1, column 9: found "}" with no opening bracket
          {~// note~}             | line 2, column 1: found a comment
          ```json~{}              | line 1, column 1: found a code fence
          {"😀":\u00a01}          | line 1, column 6: found the invisible character U+00A0
          {"a": −1}               | line 1, column 7: found the character U+2212
          {"a": "C:\\Users"}      | line 1, column 10: found an escape that JSON does not have
          {"a": "C:\\users"}      | line 1, column 10: found an escape that JSON does not have
          {"a": "b~c"}            | line 1, column 9: found a line break in a string
          {"a": "b\tc"}           | line 1, column 9: found the invisible character U+0009 in a string
          {"a": "b                | cut off at line 1, column 9: a string's closing quote is missing
          {"a": 1~~               | cut off at line 1, column 8: a value or a closing bracket is missing
          {}~{}                   | more text follows the JSON value at line 2, column 1
          {"a": 1,~"a": 2}        | the key "a" appears twice, the second time at line 2, column 1
          {"hunter2":1,"hunter2":2} | a key appears twice, the second time at line 1, column 14
          [1e9999999999]          | a number is out of range at line 1, column 2
          """)
  void aFaultIsPlacedAndNamedHoweverTheTextWasSaved(String typed, String expected) {
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      String text = typed.replace("~", lineEnd);
      assertThatThrownBy(() -> Json.parse(text)).hasMessageContaining(expected);
      assertThatThrownBy(() -> Json.parse(("\uFEFF" + text).getBytes(UTF_8)))
          .hasMessageContaining(expected);
      assertThatThrownBy(() -> Json.parse(text.getBytes(UTF_16))).hasMessageContaining(expected);
    }
  }

  @Test
  void aStrayCharacterIsFoundWhereItWasPut() {
    Random random = new Random(20);
    for (int i = 0; i < 500; i++) {
      // Some are longer than the parser's buffers.
      List<String> lines = lines(random, i % 50 == 0 ? 3_000 : 8);
      int line = random.nextInt(lines.size());
      int indent = random.nextInt(5);
      String stray = List.of("“", "'", "\u200b", "\033", "#").get(random.nextInt(5));
      lines.set(line, " ".repeat(indent) + stray + lines.get(line));
      String text = String.join(random.nextBoolean() ? "\n" : "\r\n", lines);
      String place = "at line %d, column %d: found ".formatted(line + 1, indent + 1);

      assertThatThrownBy(() -> Json.parse(text)).hasMessageContaining(place);
      assertThatThrownBy(() -> Json.parse(text.getBytes(UTF_8))).hasMessageContaining(place);
      assertThat(JsonMembers.of(text).fault()).contains(place);
    }
  }

  @Test
  void noDamageMakesAMessageQuoteASecretOrAControlCharacter() {
    Random random = new Random(21);
    String strays = "\"\\{}[]:,-+.0eun “”\n\033\0\u202e\ud800";
    int refused = 0;
    for (int i = 0; i < 10_000; i++) {
      StringBuilder text = new StringBuilder(String.join("\n", lines(random, 3)));
      for (int edits = 1 + random.nextInt(3); edits > 0 && !text.isEmpty(); edits--) {
        int at = random.nextInt(text.length());
        switch (random.nextInt(5)) {
          case 0 -> text.setLength(at);
          case 1, 2 -> text.deleteCharAt(at);
          default -> text.insert(at, strays.charAt(random.nextInt(strays.length())));
        }
      }
      JsonException fault =
          catchThrowableOfType(JsonException.class, () -> Json.parse(text.toString()));
      if (fault != null && !text.toString().isBlank()) {
        refused++;
        assertThat(fault.getMessage())
            .as("%s", text)
            .matches("[ -~]{20,200}")
            .containsPattern("at line \\d+, column \\d+")
            .doesNotContain("hunt", "ter2");
      }
    }
    assertThat(refused).isGreaterThan(5_000);
  }

  @Test
  void bytesThatAreNoTextAreRefusedLikeAnyOtherFault() {
    assertThatThrownBy(() -> Json.parse(new byte[] {0, 0, 0, '[', 0x7f, 0, 0, 0}))
        .isInstanceOf(JsonException.class)
        .hasMessageContaining("UTF-8");
    assertThatThrownBy(() -> Json.parse("{“a”: 1}".getBytes("windows-1252")))
        .hasMessageContaining("line 1, column 2: found a byte that is not UTF-8");
  }

  private static List<String> lines(Random random, int most) {
    List<String> values = List.of("\"" + SECRET + "\"", "-1.5e3", "true", "[null, \"é\\n\"]", "{}");
    List<String> lines = new ArrayList<>(List.of("{"));
    for (int left = 1 + random.nextInt(most); left > 0; left--) {
      String value = values.get(random.nextInt(values.size()));
      lines.add("\"k" + left + "\": " + value + (left > 1 ? "," : ""));
    }
    lines.add("}");
    return lines;
  }
}

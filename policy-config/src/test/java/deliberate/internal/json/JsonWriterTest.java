package deliberate.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Chars;

class JsonWriterTest {
  @Property(seed = "8")
  void anyTextIsReadBackFromOneLine(
      @ForAll @CharRange(from = 0, to = 'A') @Chars({'\\', '"', 'é', '€', '\ud83d', '\ude00'})
          String text)
      throws JsonException {
    String line = new JsonWriter().begin().field(text, text).field("next", 1).end().toString();
    assertThat(line).doesNotContain("\n", "\r");
    Map<String, Object> written = Map.of(new String(text.getBytes(UTF_8), UTF_8), text, "next", 1L);
    assertThat(Json.parse(line)).isEqualTo(written);
    assertThat(Json.parse(line.getBytes(UTF_8))).isEqualTo(written);
  }
}

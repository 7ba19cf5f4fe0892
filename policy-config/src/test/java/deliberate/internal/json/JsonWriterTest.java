package deliberate.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Chars;

class JsonWriterTest {
  @Property(seed = "8")
  void anyTextIsReadBackFromOneLine(
      @ForAll @CharRange(from = 0, to = 'A') @Chars({'\\', '"', 'é', '€'}) String text)
      throws JsonException {
    String line = new JsonWriter(0).begin().field(text, text).field("next", 1).end().toString();
    assertThat(line).doesNotContain("\n", "\r");
    assertThat(Json.parse(line)).isEqualTo(Map.of(text, text, "next", 1L));
  }
}

package deliberate.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class JsonMembersTest {
  @Property(seed = "7", tries = 200)
  void changingOneMemberLeavesTheOthersAsTheyWere(
      @ForAll("objects") Map<String, Object> object, @ForAll("gaps") String gap) throws Exception {
    JsonMembers members =
        JsonMembers.of(
            object.entrySet().stream()
                .map(e -> Json.write(e.getKey()) + gap + ":" + gap + Json.write(e.getValue()))
                .collect(Collectors.joining(gap + "," + gap, gap + "{" + gap, gap + "}" + gap)));
    assertThat(members.fault()).isNull();
    assertThat(members.values()).isEqualTo(object.values().stream().map(Json::write).toList());
    for (String key : object.keySet()) {
      Map<String, Object> expected = new LinkedHashMap<>(object);
      expected.put(key, List.of());
      assertThat(Json.parse(members.with(key, "[]"))).isEqualTo(expected);
      expected.remove(key);
      assertThat(Json.parse(members.without(key))).isEqualTo(expected);
    }
  }

  @Test
  void onlyAResultMayHaveMoreTokensThanArguments() {
    JsonMembers message =
        JsonMembers.of("{\"a\":[" + "1,".repeat(Json.MAX_ARGUMENT_TOKENS) + "1]}");
    assertThat(message.value("a")).isNull();
    assertThat(message.largeValue("a") instanceof List).isTrue();
  }

  @Test
  void aTextOfMillionsOfMembersIsAFault() {
    assertThat(JsonMembers.of("[" + "1,".repeat(4_000_000) + "1]").fault())
        .contains("over 250000 members");
  }

  @Test
  void brokenTextKeepsTheMembersBeforeTheFault() {
    JsonMembers members = JsonMembers.of("{\"id\":7,\"params\":{\"a\":1,}}");
    assertThat(members.fault()).contains("not valid");
    assertThat(members.keys()).containsExactly("id");
    assertThat(JsonMembers.of("{\"id\":7").fault()).contains("cut off");
    assertThat(JsonMembers.of("[1, true ,{}]").values()).containsExactly("1", "true", "{}");
  }

  @Provide
  Arbitrary<Map<String, Object>> objects() {
    Arbitrary<String> text = Arbitraries.strings().withChars("ab\"\\{},:\né").ofMaxLength(8);
    Arbitrary<Object> value =
        Arbitraries.oneOf(
            text.asGeneric(),
            // Longer than the parser's buffer.
            Arbitraries.integers().between(3_900, 40_000).map(n -> (Object) "x".repeat(n)),
            Arbitraries.longs().asGeneric(),
            Arbitraries.<Object>of(true, false, Map.of("a", Arrays.asList(1L, null, "}"))));
    return Arbitraries.maps(text, value).ofMaxSize(6);
  }

  @Provide
  Arbitrary<String> gaps() {
    return Arbitraries.of("", " ", "\r\n\t");
  }
}

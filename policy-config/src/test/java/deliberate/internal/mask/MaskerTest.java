package deliberate.internal.mask;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Pattern;
import deliberate.internal.detect.Detectors.Kind;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MaskerTest {
  private static final Mask CARDS = Mask.ofKind("card");
  private static final Mask ALL =
      new Mask(
          EnumSet.allOf(Kind.class), Set.of("fullname"), List.of(Pattern.compile("CUST-\\d+")));
  private static final List<String> NUMBERS =
      List.of("4111 1111 1111 1111", "5555-5555-5555-4444", "378282246310005");
  private static final List<String> WORDS =
      List.of(
          "paid", "by", "é", "😀", "\"", "\\", "\n", "\t", "[", "]", "{", "}", ":", ",", "90.5");

  private static String mask(Mask mask, String text) {
    return new Masker(mask, Placeholders::unnamed, Map.of()).text(text);
  }

  @Test
  void jsonKeepsItsShapeAndLosesEveryCardAtAnyDepth() throws JsonException {
    Random random = new Random(1);
    int changed = 0;
    for (int i = 0; i < 2_000; i++) {
      String json = Json.write(List.of(value(random, 4, true)));
      for (Mask mask : List.of(CARDS, ALL)) {
        String masked = mask(mask, json);
        assertThat(masked).as(json).doesNotContain(NUMBERS);
        assertThat(shape(Json.parse(masked))).as(json).isEqualTo(shape(Json.parse(json)));
        assertThat(mask(mask, masked)).as(json).isEqualTo(masked);
        changed += masked.equals(json) ? 0 : 1;
      }
    }
    assertThat(changed).isGreaterThan(1_000);
  }

  @Test
  void textThatOnlyLooksLikeJsonLosesEveryCard() {
    Random random = new Random(2);
    for (int i = 0; i < 5_000; i++) {
      String json = Json.write(value(random, 3, true));
      String text =
          prose(random, true)
              + " card "
              + json.substring(random.nextInt(json.length()))
              + prose(random, true);
      assertThat(mask(CARDS, text)).as(text).doesNotContain(NUMBERS);
      assertThat(mask(ALL, text)).as(text).doesNotContain(NUMBERS);
    }
  }

  @Test
  void textWithNothingToMaskIsTheSameString() {
    Random random = new Random(3);
    for (int i = 0; i < 2_000; i++) {
      String text = Json.write(value(random, 4, false)) + prose(random, false);
      assertThat(mask(ALL, text)).isSameAs(text);
    }
  }

  @Test
  void aKeyMasksAllThatStandsUnderItAndLayoutStays() {
    assertThat(
            mask(
                ALL,
                "{ \"Full_Name\" : {\"first\":\"Ann\",\"n\":[7,null]},\n \"total\": 1.50, \"card\":4111111111111111, \"of\":\"CUST-12\" }"))
        .isEqualTo(
            "{ \"Full_Name\" : {\"first\":\"[masked-field]\",\"n\":[\"[masked-field]\",null]},\n \"total\": 1.50, \"card\":\"[masked-card]\", \"of\":\"[masked-pattern]\" }");
  }

  private static Object value(Random random, int depth, boolean cards) {
    int size = random.nextInt(4);
    List<Object> items = new ArrayList<>();
    Map<String, Object> fields = new LinkedHashMap<>();
    int form = random.nextInt(depth == 0 ? 2 : 5);
    for (int i = 0; i < size && form > 1; i++) {
      items.add(value(random, depth - 1, cards));
      fields.put("key" + (char) ('a' + i), items.get(i));
    }
    return switch (form) {
      case 0 -> prose(random, cards);
      case 1 -> random.nextInt(1_000);
      case 2 -> items;
      case 3 -> fields;
      default -> Json.write(fields);
    };
  }

  private static String prose(Random random, boolean cards) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(6); i > 0; i--) {
      text.append(
          cards && random.nextInt(4) == 0
              ? " card " + NUMBERS.get(random.nextInt(3)) + " is "
              : WORDS.get(random.nextInt(WORDS.size())));
    }
    return text.toString();
  }

  private static Object shape(Object json) {
    if (json instanceof Map<?, ?> object) {
      return List.of(object.keySet(), shape(List.copyOf(object.values())));
    }
    return json instanceof List<?> items
        ? items.stream().map(MaskerTest::shape).toList()
        : json instanceof String ? "text" : json;
  }
}

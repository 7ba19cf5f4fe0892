package deliberate.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.json.Json;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CallNameTest {

  @Test
  void aReviewIsNamedByItsChoiceAndEvidenceAndNotByAnId() {
    String asked =
        "{\"decision_id\":\"dec_1\",\"proposed\":\"pay\",\"risk\":\"low\",\"evidence\":{\"amount\":9}}";

    assertThat(CallName.of("decision.review", asked))
        .isEqualTo("decision.review(proposed=\"pay\", evidence={\"amount\":9})");
    assertThat(CallName.of("other", asked)).contains("dec_1", "risk");
  }

  @Test
  void aCallIsNamedByItsToolAndArguments() {
    assertThat(CallName.of("refund", "{\"order\": \"A-1\", \"amount\": 90}"))
        .isEqualTo("refund(order=\"A-1\", amount=90)");
    assertThat(CallName.of("ping", "{}")).isEqualTo("ping()");
    assertThat(CallName.of("ping", "")).isEqualTo("ping()");
    assertThat(CallName.of("shell", "not JSON")).isEqualTo("shell(…)");
  }

  @Test
  void anyNameIsOneShortLineThatHidesNothing() {
    Random random = new Random(20);
    for (int i = 0; i < 500; i++) {
      String arguments = Json.write(Map.of(text(random), text(random)));
      String name = CallName.of(text(random), random.nextInt(9) == 0 ? text(random) : arguments);

      assertThat(name.codePointCount(0, name.length())).isLessThanOrEqualTo(200);
      assertThat(name).contains("(").doesNotContainPattern("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}]");
    }
  }

  private static String text(Random random) {
    int[] some = {'a', '"', '\n', 0x1b, 0x202e, 0x2028, 0x1f600, 0xd800};
    int[] picked = random.ints(random.nextInt(300), 0, some.length).map(i -> some[i]).toArray();
    return new String(picked, 0, picked.length);
  }
}

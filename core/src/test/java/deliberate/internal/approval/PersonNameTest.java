package deliberate.internal.approval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PersonNameTest {
  private static final List<String> ALICE =
      List.of(
          "alice@example.com",
          " Alice@Example.COM\u00a0",
          "alice+test@example.com",
          "Alice Smith <alice@example.com>",
          "mailto:alice@example.com",
          "alice",
          "@alice",
          "user:alice",
          "CORP\\Alice",
          "UID=alice,ou=people,dc=example",
          "\uff41lice",
          "ali\u200bce");

  @Test
  void everySpellingOfOnePersonMeetsEveryOther() {
    for (String one : ALICE) {
      assertThat(ALICE).as(one).allMatch(other -> same(one, other));
    }
    assertThat(same("Jos\u00e9", "jose\u0301")).isTrue();
    assertThat(same("wei\u00df", "WEISS")).isTrue();
  }

  @Test
  void otherPeopleStayApart() {
    for (String other : List.of("alice2", "malice@example.com", "bob+alice@example.com", "@", "")) {
      assertThat(ALICE).as(other).noneMatch(one -> same(one, other));
    }
    assertThat(same("alice@example.com", "alice@example.org")).isFalse();
    assertThat(same("+15550100@example.com", "+15550101@example.com")).isFalse();
  }

  private static boolean same(String one, String other) {
    return PersonName.of(one).mayBe(PersonName.of(other));
  }
}

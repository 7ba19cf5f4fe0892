package deliberate.internal.console.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class SignInThrottleTest {
  private Instant now = Instant.EPOCH;
  private final SignInThrottle throttle = new SignInThrottle(() -> now);

  @Test
  void tenWrongTokensKeepAClientOutUntilTheMinuteIsOver() {
    for (int i = 0; i < 10; i++) {
      assertThat(check("right")).as("a right one does not clear the count").isEqualTo("ann");
      assertThat(check("guess " + i)).isNull();
    }
    now = now.plusSeconds(59);
    assertThatThrownBy(() -> check("right")).hasMessageContaining("Wait a minute");
    now = now.plusSeconds(1);
    assertThat(check("right")).isEqualTo("ann");
  }

  @Test
  void oneWrongTokenThatIsRepeatedKeepsNobodyOut() {
    for (int i = 0; i < 50; i++) {
      check("withdrawn");
    }
    assertThat(check("right")).isEqualTo("ann");
  }

  private String check(String token) {
    return throttle.check("client", token, given -> given.equals("right") ? "ann" : null);
  }
}

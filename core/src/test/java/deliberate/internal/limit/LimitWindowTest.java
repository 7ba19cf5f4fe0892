package deliberate.internal.limit;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class LimitWindowTest {
  private static final int WINDOW = 10_000;

  @Property(seed = "5", tries = 100)
  void aTotalIsNeverUnderTheTrueOneAndAtMostAHundredthOfTheWindowLate(
      @ForAll @Size(max = 300) List<@IntRange(min = 0, max = 400) Integer> gaps) {
    LimitWindow tally = LimitWindow.EMPTY;
    List<Long> calls = new ArrayList<>();
    long time = 1_000_000;
    for (int gap : gaps) {
      time += gap;
      long now = time;
      calls.add(now);
      tally = plus(tally, now);
      assertThat(tally.total().longValueExact())
          .isBetween(
              calls.stream().filter(at -> now - at < WINDOW).count(),
              calls.stream().filter(at -> now - at < WINDOW + WINDOW / 100).count());
      assertThat(tally.slots()).hasSizeLessThanOrEqualTo(LimitWindow.SLOTS + 2);
    }
    assertThat(LimitWindow.parse("k", tally.toJson())).isEqualTo(tally);
  }

  @Test
  void aClockSetBackLoosensNothing() {
    LimitWindow tally = plus(plus(LimitWindow.EMPTY, 1_000_000), 1_000);
    assertThat(plus(tally, 1_000_000 + WINDOW - 1).total()).isEqualByComparingTo("3");
  }

  @Test
  void anAmountWithAnAbsurdExponentIsCheapAndStillCounts() {
    LimitWindow tally =
        plus(LimitWindow.EMPTY, 0).plus(new BigDecimal("1e-999999999"), Instant.EPOCH, null);
    assertThat(tally.total()).isGreaterThan(BigDecimal.ONE);
  }

  private static LimitWindow plus(LimitWindow tally, long at) {
    return tally.plus(BigDecimal.ONE, Instant.ofEpochMilli(at), Duration.ofMillis(WINDOW));
  }
}

package deliberate.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeParserTest {
  private static final Instant NOW = Instant.parse("2026-04-08T00:00:00Z");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-04-01",
        "2026/4/1",
        "2026-04-01T00:00:00Z",
        "2026-04-01t00:00:00.000z",
        "2026-04-01 0:00",
        "2026-04-01T02:00:00+02:00",
        "2026-03-31 19:00 -0500",
        "2026-04-01 00:00:00 UTC",
        "7d",
        " 7D ",
        "7 days ago",
        "168h",
        "6d 24h",
        "P7D",
        "1w",
        "604800s"
      })
  void eachSpellingMeansTheSameMoment(String text) {
    assertThat(TimeParser.since(text, NOW)).isEqualTo("2026-04-01T00:00:00Z");
  }

  @Test
  void untilTakesInTheWholeDay() {
    assertThat(TimeParser.until("2026-04-01", NOW)).isEqualTo("2026-04-01T23:59:59.999999999Z");
  }

  @ParameterizedTest
  @ValueSource(strings = {"04/01/2026", "2026-02-30", "7", "5ms", "soon", ""})
  void anAmbiguousOrImpossibleTimeIsRefused(String text) {
    assertThatThrownBy(() -> TimeParser.since(text, NOW)).hasMessageContaining('"' + text + '"');
  }
}

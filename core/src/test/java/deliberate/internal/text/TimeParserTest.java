package deliberate.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
  @CsvSource({
    "today, 2026-04-08T00:00:00Z, 2026-04-08T23:59:59.999999999Z",
    "Yesterday, 2026-04-07T00:00:00Z, 2026-04-07T23:59:59.999999999Z",
    "today -05:00, 2026-04-07T05:00:00Z, 2026-04-08T04:59:59.999999999Z",
    "09:00, 2026-04-08T09:00:00Z, 2026-04-08T09:00:59.999999999Z",
    "9:00 UTC+2, 2026-04-08T07:00:00Z, 2026-04-08T07:00:59.999999999Z",
    "12am, 2026-04-08T00:00:00Z, 2026-04-08T00:00:59.999999999Z",
    "yesterday at 9:30\u202fPM, 2026-04-07T21:30:00Z, 2026-04-07T21:30:59.999999999Z",
    "2026-04-01  09:30, 2026-04-01T09:30:00Z, 2026-04-01T09:30:59.999999999Z",
    "09:00:07.25, 2026-04-08T09:00:07.250Z, 2026-04-08T09:00:07.250Z",
    "now, 2026-04-08T00:00:00Z, 2026-04-08T00:00:00Z"
  })
  void aDayOrAMinuteIsTakenWhole(String text, Instant first, Instant last) {
    assertThat(TimeRange.of(text, text, NOW)).isEqualTo(new TimeRange(first, last));
  }

  @Test
  void aRangeSaysHowItWasUnderstoodAndMustRunForwards() {
    assertThat(TimeRange.of("yesterday", "09:00", NOW).words())
        .isEqualTo("from 2026-04-07 00:00:00 to 2026-04-08 09:00:59 UTC");
    assertThatThrownBy(() -> TimeRange.of("22:00", "06:00", NOW)).hasMessageContaining("swap");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "04/01/2026",
        "2026-02-30",
        "7",
        "5ms",
        "soon",
        "",
        "25:00",
        "13pm",
        "UTC",
        "+02:00",
        "2026-04-0109:00",
        "2026-04-01-09",
        "09:00 CET"
      })
  void anAmbiguousOrImpossibleTimeIsRefused(String text) {
    assertThatThrownBy(() -> TimeParser.since(text, NOW)).hasMessageContaining('"' + text + '"');
  }
}

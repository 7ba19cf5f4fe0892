package deliberate.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.PolicyDeniedException;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.evidence.Evidence;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.harness.Records;
import deliberate.internal.notice.Notices;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In this JVM, since a test may not set the machine's clock. */
class ClockTest {
  @TempDir Path home;
  private volatile Instant now = Instant.parse("2026-06-01T12:00:00Z");

  private final Clock clock =
      new Clock() {
        @Override
        public Instant instant() {
          return now;
        }

        @Override
        public ZoneId getZone() {
          return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
          return this;
        }
      };

  @Test
  void aClockSetBackLoosensNoLimitAndTheRunStillValidates() throws IOException {
    String yaml = "policy: {rules: [{id: cap, limit: {max: 2, per: 1h}, effect: deny}]}";
    ToolCall pay = ToolCall.of("pay", "{}");
    try (Engine engine = new Engine(ConfigLoader.parse(yaml, home), clock, Notices.toStderr());
        Run run = engine.api(getClass()).startRun("pay")) {
      run.call(pay, () -> "paid");
      run.call(pay, () -> now = now.minus(Duration.ofDays(2)));
      assertThatThrownBy(() -> run.call(pay, () -> "paid"))
          .isInstanceOf(PolicyDeniedException.class);
    }

    Records records = Records.in(home.resolve(".deliberate"));
    assertThat(Records.show(records.forks(), "/seq", "/timestamp", "/outcome_status"))
        .containsExactly(
            "1 2026-06-01T12:00:00.000Z success",
            "2 2026-06-01T12:00:00.000Z success",
            "3 2026-05-30T12:00:00.000Z blocked");
    assertThat(records.forks()).allMatch(fork -> fork.path("duration_ms").asLong() >= 0);
    assertThat(Evidence.check(records.files().get(0)).errors()).isEmpty();
  }
}

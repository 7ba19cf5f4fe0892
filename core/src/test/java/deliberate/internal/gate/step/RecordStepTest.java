package deliberate.internal.gate.step;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.internal.gate.GateFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecordStepTest extends GateFixture {
  @Test
  void theIntentIsOnDiskBeforeTheToolAndTheForkAfterIt() throws IOException {
    start("");
    GatedCall call = gated("pay", "{}");

    assertThat(step().before(call)).isNull();
    try (Stream<Path> logs = Files.list(engine.config().dir().resolve("intents"))) {
      assertThat(logs.findFirst().orElseThrow()).content().contains(call.fork().id());
    }
    assertThat(lines()).isEmpty();

    step().ended(call, Outcome.success("paid"));
    assertThat(lines()).singleElement().asString().contains(call.fork().id(), "paid");
  }

  @Test
  void aRefusalIsRecordedAndRedacted() throws IOException {
    start("");
    Refusal told =
        step().refused(gated("pay", "{}"), Refusals.because("pay", "password=tulip55 is wrong"));

    assertThat(told.message()).contains("is wrong").doesNotContain("tulip55");
    assertThat(lines()).singleElement().asString().contains("blocked").doesNotContain("tulip55");
  }

  @Test
  void anUnwritableJournalStopsTheCallOnlyIfThePolicyFailsClosed() throws IOException {
    start("");
    Files.createFile(engine.config().dir());
    assertThat(step().before(gated("pay", "{}"))).isNull();

    engine.policy().swap(config("policy: {rules: [{id: no-wipes, tool: wipe, effect: deny}]}"));
    assertThat(step().before(gated("pay", "{}")).message())
        .contains("the journal cannot be written");
  }

  private Step step() {
    return new RecordStep(parts.journal(), null, parts.warnings().notices());
  }
}

package deliberate.springai;

import deliberate.internal.harness.CorpusContract;
import host.springai.CorpusHost;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(
    named = "deliberate.soak",
    matches = "true",
    disabledReason = "slow: run scripts/soak frameworks")
class RecordedConversationsTest extends CorpusContract {
  @Override
  protected Class<?> host() {
    return CorpusHost.class;
  }
}

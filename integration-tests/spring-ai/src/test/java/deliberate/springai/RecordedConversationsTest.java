package deliberate.springai;

import deliberate.internal.harness.CorpusContract;
import host.springai.CorpusHost;

class RecordedConversationsTest extends CorpusContract {
  @Override
  protected Class<?> host() {
    return CorpusHost.class;
  }
}

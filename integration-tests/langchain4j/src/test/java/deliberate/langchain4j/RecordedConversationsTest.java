package deliberate.langchain4j;

import deliberate.internal.harness.CorpusContract;
import host.langchain4j.CorpusHost;

class RecordedConversationsTest extends CorpusContract {
  @Override
  protected Class<?> host() {
    return CorpusHost.class;
  }
}

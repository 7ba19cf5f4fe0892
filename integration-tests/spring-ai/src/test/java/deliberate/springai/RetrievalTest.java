package deliberate.springai;

import deliberate.internal.harness.RetrievalContract;
import host.springai.LibraryHost;
import java.util.List;

class RetrievalTest extends RetrievalContract {
  @Override
  protected Class<?> host() {
    return LibraryHost.class;
  }

  @Override
  protected List<String> variants() {
    return List.of("question-answer", "modular", "streaming-question-answer", "streaming-modular");
  }

  @Override
  protected List<String> singleTurnVariants() {
    return List.of("ranked-modular");
  }
}

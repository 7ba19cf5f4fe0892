package deliberate.langchain4j;

import deliberate.internal.harness.RetrievalContract;
import dev.langchain4j.rag.RetrievalAugmentor;
import host.langchain4j.LibraryHost;
import java.util.Arrays;
import java.util.List;

class RetrievalTest extends RetrievalContract {
  @Override
  protected Class<?> host() {
    return LibraryHost.class;
  }

  @Override
  protected List<String> variants() {
    return List.of("blocking", "streaming", "own-augmentor");
  }

  @Override
  protected List<String> singleTurnVariants() {
    boolean hasAsync =
        Arrays.stream(RetrievalAugmentor.class.getMethods())
            .anyMatch(method -> method.getName().equals("augmentAsync"));
    return hasAsync ? List.of("hand-written", "async") : List.of("hand-written");
  }
}

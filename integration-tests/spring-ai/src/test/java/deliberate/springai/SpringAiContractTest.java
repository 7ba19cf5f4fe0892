package deliberate.springai;

import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jvm;
import host.springai.Release;
import host.springai.ShopHost;
import java.util.ArrayList;
import java.util.List;

class SpringAiContractTest extends FrameworkContract {
  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.run(ShopHost.class, args);
  }

  @Override
  protected List<String> variants() {
    List<String> variants =
        new ArrayList<>(
            List.of(
                "annotated",
                "function",
                "callback",
                "decorated",
                "resolver",
                "mcp",
                "async-mcp",
                "streaming",
                "user-controlled"));
    if (!Release.CURRENT.isLatest()) {
      // In 2.0 a model runs no tools by itself.
      variants.addAll(List.of("model", "streaming-model"));
    }
    return variants;
  }
}

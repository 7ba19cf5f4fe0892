package deliberate.langchain4j;

import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jvm;
import host.langchain4j.ShopHost;
import java.util.List;

class LangChain4jContractTest extends FrameworkContract {
  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.run(ShopHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return List.of(
        "annotated",
        "concurrent",
        "lambda",
        "provider",
        "streaming",
        "streaming-concurrent",
        "loop",
        "streaming-loop");
  }

  @Override
  protected List<String> toolStyleVariants() {
    return variants().stream().filter(variant -> !variant.endsWith("loop")).toList();
  }
}

package deliberate.langchain4j;

import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jvm;
import host.langchain4j.ShopHost;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LangChain4jContractTest extends FrameworkContract {
  @Override
  protected boolean declaresParameters(String variant) {
    return !variant.equals("class-loop") && !variant.equals("lambda-loop");
  }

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
        "decorated",
        "streaming",
        "streaming-concurrent",
        "loop",
        "streaming-loop",
        "lambda-loop",
        "class-loop");
  }

  @Override
  protected List<String> toolStyleVariants() {
    return variants().stream().filter(variant -> !variant.endsWith("loop")).toList();
  }

  @Test
  void aCallThatGoesRoundEveryExecutorIsFoundAtTheModel(@TempDir Path folder) {
    assertFoundAtTheModel(folder, "own-dispatch", "self-serving-model");
  }
}

package deliberate.embabel;

import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jdk;
import deliberate.internal.harness.Jvm;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;

class EmbabelContractTest extends FrameworkContract {
  @BeforeAll
  void compileHosts() throws Exception {
    EmbabelHosts.compile();
  }

  @Override
  protected boolean declaresParameters(String variant) {
    return !variant.equals("parallel");
  }

  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return EmbabelHosts.run(jvm, "ShopHost", args);
  }

  @Override
  protected List<String> variants() {
    return List.of("methods", "callbacks", "parallel", "streaming");
  }

  @Override
  protected List<Jdk> jdks() {
    return List.of(EmbabelHosts.JDK);
  }
}

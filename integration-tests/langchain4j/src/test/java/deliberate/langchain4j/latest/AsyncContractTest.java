package deliberate.langchain4j.latest;

import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jdk;
import deliberate.internal.harness.Jvm;
import host.langchain4j.latest.AsyncHost;
import java.util.List;

/** The non-blocking AI services that 1.11 does not have. */
class AsyncContractTest extends FrameworkContract {
  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.run(AsyncHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return List.of("future", "publisher");
  }

  @Override
  protected List<Jdk> jdks() {
    return List.of(Jdk.current());
  }
}

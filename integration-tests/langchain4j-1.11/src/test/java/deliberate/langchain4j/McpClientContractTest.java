package deliberate.langchain4j;

import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jdk;
import deliberate.internal.harness.Jvm;
import host.langchain4j.mcp.McpHost;
import java.util.List;

class McpClientContractTest extends FrameworkContract {
  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.run(McpHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return List.of("mcp", "mcp-loop");
  }

  @Override
  protected List<String> toolStyleVariants() {
    return List.of("mcp");
  }

  @Override
  protected List<Jdk> jdks() {
    return List.of(Jdk.current());
  }
}

package deliberate.mcp;

import deliberate.internal.harness.Jvm;
import host.mcp.ModernShopHost;
import java.util.List;
import java.util.stream.Stream;

class SdkServerContractTest extends ClassicServerContract {
  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.run(ModernShopHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return Stream.concat(super.variants().stream(), Stream.of("modern")).toList();
  }
}

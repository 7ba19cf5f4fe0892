package deliberate.mcp;

import deliberate.internal.harness.Jvm;
import host.mcp.ShopHost;
import java.util.List;

class ProxyContractTest extends WireContract {
  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.agents().options("-Ddeliberate.root=" + Jvm.ROOT).run(ShopHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return List.of("stdio", "proxy-sse", "proxy-json", "proxy-endpoint");
  }

  /** A tool endpoint also answers 400 to a list and to a repeated key. */
  @Override
  protected boolean neverSends(String variant, String arguments) {
    return isNotJson(arguments)
        || (variant.equals("proxy-endpoint")
            && (arguments.startsWith("[") || arguments.contains("1,\"amount\"")));
  }

  @Override
  protected boolean hasOneCaller(String variant) {
    return variant.equals("stdio");
  }
}

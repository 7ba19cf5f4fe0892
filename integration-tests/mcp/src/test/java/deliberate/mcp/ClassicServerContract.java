package deliberate.mcp;

import deliberate.internal.harness.Jvm;
import host.mcp.ShopHost;
import java.util.List;

/**
 * The servers that every supported release has. A subclass adds the newest, and is the one that
 * runs by default.
 */
class ClassicServerContract extends WireContract {
  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.run(ShopHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return List.of("sync", "async", "stateless", "stateless-async");
  }

  /** The SDK's own reader refuses arguments that are not an object. */
  @Override
  protected boolean neverSends(String variant, String arguments) {
    return isNotJson(arguments) || arguments.startsWith("\"") || arguments.startsWith("[");
  }
}

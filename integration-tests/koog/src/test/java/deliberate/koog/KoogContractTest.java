package deliberate.koog;

import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jvm;
import host.koog.ShopHost;
import java.util.List;

class KoogContractTest extends FrameworkContract {
  @Override
  protected boolean declaresParameters(String variant) {
    return !variant.equals("suspending");
  }

  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.run(ShopHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return List.of("annotated", "suspending", "streaming");
  }

  /** Koog's client fails the whole request unless the arguments are a JSON object. */
  @Override
  protected boolean neverSends(String variant, String arguments) {
    return !arguments.startsWith("{") || !arguments.endsWith("}") || arguments.endsWith(",}");
  }
}

package deliberate.sdks;

import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jvm;
import host.sdks.SdkHost;
import java.util.ArrayList;
import java.util.List;

class SdkContractTest extends FrameworkContract {

  @Override
  protected boolean declaresParameters(String variant) {
    return variant.startsWith("runner");
  }

  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.guarding("host.sdks.LoopTools").run(SdkHost.class, args);
  }

  @Override
  protected List<String> variants() {
    List<String> variants = new ArrayList<>(toolStyleVariants());
    variants.addAll(
        List.of(
            "messages",
            "messages-async",
            "messages-streaming",
            "messages-async-streaming",
            "messages-beta",
            "converse",
            "converse-async",
            "converse-stream"));
    return variants;
  }

  @Override
  protected List<String> toolStyleVariants() {
    return List.of("runner", "runner-thread", "runner-streaming", "runner-streaming-thread");
  }

  /** A loop's own parser turns these away, and so does the SDK's accumulator of a stream. */
  @Override
  protected boolean neverSends(String variant, String arguments) {
    return (!variant.startsWith("runner") || variant.contains("-streaming"))
        && !arguments.matches("\\{.*[^,]}");
  }
}

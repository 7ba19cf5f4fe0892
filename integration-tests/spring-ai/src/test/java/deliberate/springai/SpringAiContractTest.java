package deliberate.springai;

import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jvm;
import host.springai.ConfirmingLoop;
import host.springai.Release;
import host.springai.ShopHost;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

class SpringAiContractTest extends FrameworkContract {
  @Override
  protected boolean declaresParameters(String variant) {
    return true;
  }

  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.run(ShopHost.class, args);
  }

  @Override
  protected List<String> variants() {
    List<String> variants =
        new ArrayList<>(
            List.of(
                "annotated",
                "function",
                "callback",
                "decorated",
                "resolver",
                "mcp",
                "async-mcp",
                "streaming",
                "user-controlled"));
    if (!Release.CURRENT.isLatest()) {
      // From 2.0, a model runs no tools by itself.
      variants.addAll(List.of("model", "streaming-model"));
    }
    if (ConfirmingLoop.isAvailable()) {
      variants.add("confirmed");
    }
    variants.addAll(providers());
    return variants;
  }

  /** These providers send arguments as an object, so their clients reject any other text. */
  @Override
  protected boolean neverSends(String variant, String arguments) {
    return providers().contains(variant) && !arguments.matches("\\{.*[^,]}");
  }

  /** Spring's Bedrock client copies each schema into a {@code HashMap}. */
  @Override
  protected boolean keepsPropertyOrder(String variant) {
    return !variant.endsWith("bedrock");
  }

  /** The usual tests meet the clients that start quickly, and the soak meets them all. */
  private static List<String> providers() {
    boolean isLatest = Release.CURRENT.isLatest();
    if (!Boolean.getBoolean("deliberate.soak")) {
      return isLatest ? List.of() : List.of("anthropic", "gemini", "ollama");
    }
    return Stream.of("anthropic", "bedrock", "gemini", "ollama")
        .filter(name -> !(isLatest && name.equals("bedrock")))
        .flatMap(name -> Stream.of(name, "streaming-" + name))
        // In 1.1, this stream loses all but the last of an answer's calls.
        .filter(name -> isLatest || !name.equals("streaming-anthropic"))
        .toList();
  }
}

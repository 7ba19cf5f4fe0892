package deliberate.langchain4j.latest;

import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jvm;
import host.langchain4j.latest.ProviderHost;
import java.util.List;
import java.util.stream.Stream;

class ProviderContractTest extends FrameworkContract {
  private static final List<String> PROVIDERS =
      List.of("anthropic", "gemini", "bedrock", "ollama", "strict", "responses");

  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.environment("AWS_EC2_METADATA_DISABLED", "true").run(ProviderHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return Boolean.getBoolean("deliberate.soak")
        ? PROVIDERS.stream().flatMap(name -> Stream.of(name, name + ProviderHost.STREAMED)).toList()
        : List.of("anthropic", "gemini", "bedrock-streamed", "ollama");
  }

  /** Where a protocol has the arguments as an object, its client fails on anything else. */
  @Override
  protected boolean neverSends(String variant, String arguments) {
    boolean areText = variant.matches("(strict|responses).*|anthropic-streamed");
    return !areText && !arguments.matches("\\{.*[^,]}");
  }

  @Override
  protected boolean keepsPropertyOrder(String variant) {
    return !variant.matches("(gemini|bedrock).*");
  }
}

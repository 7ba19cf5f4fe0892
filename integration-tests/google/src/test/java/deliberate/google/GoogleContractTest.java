package deliberate.google;

import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jvm;
import host.google.GenAiHost;
import java.util.List;
import java.util.stream.Stream;

/** ADK and the SDK beneath it share their JVMs. */
class GoogleContractTest extends FrameworkContract {
  /** A check of the SDK's own releases leaves out ADK, which cannot run on all of them. */
  private static final boolean SDK_ALONE =
      "google-genai".equals(System.getProperty("deliberate.framework"));

  private static final List<String> AGENTS =
      List.of("adk", "adk-streaming", "adk-deferred", "adk-own-tools");
  private static final List<String> OTHERS =
      List.of(
          "adk-loop",
          "automatic",
          "automatic-async",
          "automatic-chat",
          "blocking",
          "async",
          "streaming",
          "async-streaming",
          "chat",
          "chat-streaming");

  @Override
  protected boolean declaresParameters(String variant) {
    return variant.startsWith("adk") || variant.startsWith("automatic");
  }

  @Override
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.guarding("host.google.GenAiHost.Guarded").run(GenAiHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return Stream.concat(AGENTS.stream(), OTHERS.stream())
        .filter(GoogleContractTest::runs)
        .toList();
  }

  @Override
  protected List<String> toolStyleVariants() {
    return AGENTS.stream().filter(GoogleContractTest::runs).toList();
  }

  private static boolean runs(String variant) {
    return !(SDK_ALONE && variant.startsWith("adk"));
  }

  /** Gemini sends arguments as an object, and the SDK rejects an answer with anything else. */
  @Override
  protected boolean neverSends(String variant, String arguments) {
    return !arguments.matches("\\{.*[^,]}");
  }
}

package deliberate.google;

import deliberate.internal.harness.FrameworkContract;
import deliberate.internal.harness.Jvm;
import host.google.GenAiHost;
import java.util.List;
import java.util.stream.Stream;

/** ADK and the SDK beneath it share their JVMs. */
class GoogleContractTest extends FrameworkContract {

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
  protected Jvm.Result launch(Jvm jvm, String[] args) {
    return jvm.guarding("host.google.GenAiHost.Guarded").run(GenAiHost.class, args);
  }

  @Override
  protected List<String> variants() {
    return Stream.concat(AGENTS.stream(), OTHERS.stream()).toList();
  }

  @Override
  protected List<String> toolStyleVariants() {
    return AGENTS;
  }

  /** Gemini sends arguments as an object, and the SDK rejects an answer with anything else. */
  @Override
  protected boolean neverSends(String variant, String arguments) {
    return !arguments.matches("\\{.*[^,]}");
  }
}

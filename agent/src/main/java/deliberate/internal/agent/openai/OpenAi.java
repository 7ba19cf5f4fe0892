package deliberate.internal.agent.openai;

import static deliberate.internal.agent.weave.Seam.Role.OBSERVER;

import deliberate.internal.agent.weave.Framework;
import deliberate.internal.agent.weave.Seam;
import java.util.List;
import java.util.Map;

/** Where the SDK is hooked. It runs no tools, so it has a model seam and no tool seam. */
public final class OpenAi {
  private static final String CLIENT = "com.openai.core.http.RetryingHttpClient";
  private static final String REQUEST = "(Lcom/openai/core/http/HttpRequest;";

  public static final Framework FRAMEWORK =
      new Framework(
          "openai-java",
          "deliberate.internal.agent.openai.hook",
          "META-INF/maven/com.openai/openai-java-core/pom.properties",
          Map.of(),
          List.of(
              new Seam("com.openai.core.PrepareRequest", "prepare", REQUEST, "Asking", OBSERVER),
              new Seam(CLIENT, "execute", REQUEST, "Sending", OBSERVER),
              new Seam(CLIENT, "executeAsync", REQUEST, "Sending", OBSERVER)));

  private OpenAi() {}
}

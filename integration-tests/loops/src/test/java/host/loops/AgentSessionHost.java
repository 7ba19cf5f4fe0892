package host.loops;

import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import com.openai.models.beta.agents.AgentSessionStreamParams;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.Shop;
import java.util.List;

/** Has the OpenAI SDK run an agent's tools. The argument is the service's URL. */
public final class AgentSessionHost {
  private AgentSessionHost() {}

  public static void main(String[] args) {
    OpenAIClient client = OpenAIOkHttpClient.builder().baseUrl(args[0]).apiKey("none").build();
    try (var events = client.beta().agents().sessions().stream(turn("blocking"))) {
      events.stream().forEach(event -> {});
    }
    client.async().beta().agents().sessions().stream(turn("async"))
        .subscribe(event -> {})
        .onCompleteFuture()
        .join();
    client.close();
  }

  private static AgentSessionStreamParams turn(String session) {
    var turn =
        AgentSessionStreamParams.builder()
            .sessionId(session)
            .input("Help me")
            .putAdditionalHeader("X-Till", "3");
    for (String tool : List.of("refund", "wipe", "explode")) {
      turn.toolHandler(
          tool, arguments -> Shop.call(tool, ScriptedModel.JSON.valueToTree(arguments).toString()));
    }
    return turn.build();
  }
}

package example.loops;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import com.openai.models.chat.completions.ChatCompletionToolMessageParam;
import deliberate.api.CallRefusedException;
import java.util.List;

/** A hand-written loop. The SDK's hook records; {@code methods:} in the config enforces. */
public final class OpenAiLoop {
  @JsonTypeName("refund")
  @JsonClassDescription("Refunds an order")
  public record Refund(String order, double amount) {}

  private OpenAiLoop() {}

  public static void main(String[] args) {
    OpenAIClient client = OpenAIOkHttpClient.fromEnv();
    var request =
        ChatCompletionCreateParams.builder()
            .model(System.getenv().getOrDefault("OPENAI_MODEL", "gpt-4o-mini"))
            .addTool(Refund.class)
            .addUserMessage(args[0]);
    var answer = client.chat().completions().create(request.build()).choices().get(0).message();
    while (!answer.toolCalls().orElse(List.of()).isEmpty()) {
      request.addMessage(answer);
      for (var call : answer.toolCalls().orElseThrow()) {
        request.addMessage(
            ChatCompletionToolMessageParam.builder()
                .toolCallId(call.asFunction().id())
                .content(run(call.asFunction().function().arguments(Refund.class)))
                .build());
      }
      answer = client.chat().completions().create(request.build()).choices().get(0).message();
    }
    System.out.println(answer.content().orElse(""));
    client.close();
  }

  private static String run(Refund call) {
    try {
      return new Refunds().refund(call.order(), call.amount());
    } catch (CallRefusedException e) {
      return e.refusal().message();
    }
  }
}

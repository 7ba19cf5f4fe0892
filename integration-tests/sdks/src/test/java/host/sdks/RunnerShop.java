package host.sdks;

import com.anthropic.client.AnthropicClient;
import com.anthropic.core.JsonField;
import com.anthropic.core.JsonValue;
import com.anthropic.helpers.BetaMessageAccumulator;
import com.anthropic.helpers.BetaRunnableTool;
import com.anthropic.helpers.BetaToolRunner;
import com.anthropic.models.beta.messages.BetaContentBlockParam;
import com.anthropic.models.beta.messages.BetaMessage;
import com.anthropic.models.beta.messages.BetaMessageParam;
import com.anthropic.models.beta.messages.BetaMetadata;
import com.anthropic.models.beta.messages.BetaTool;
import com.anthropic.models.beta.messages.BetaToolResultBlockParam;
import com.anthropic.models.beta.messages.MessageCreateParams;
import com.anthropic.models.beta.messages.ThreadCreateParams;
import com.anthropic.models.beta.messages.ToolRunnerCreateParams;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import deliberate.internal.harness.Shop;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The tool runner, with {@code refund} as a class and the other tools as functions. */
final class RunnerShop {
  @JsonTypeName("refund")
  public static final class Refund implements Supplier<String> {
    public String order;
    public double amount;

    @Override
    public String get() {
      return Shop.refund(order, amount);
    }
  }

  @JsonTypeName("purge")
  public static final class Purge implements Supplier<String> {
    @JsonProperty("for_good")
    public boolean forGood;

    @Override
    public String get() {
      return Shop.ran("purged " + forGood);
    }
  }

  private RunnerShop() {}

  static String chat(AnthropicClient client, String variant, String message) throws Exception {
    var params =
        MessageCreateParams.builder()
            .model("scripted")
            .maxTokens(100)
            .addUserMessage(message)
            .metadata(BetaMetadata.builder().userId("user-of-" + variant).build())
            .addTool(Refund.class)
            .addTool(Purge.class);
    List.of("wipe", "ping", "explode").forEach(name -> params.addTool(tool(name)));
    if (variant.equals("runner-direct")) {
      // As a dispatcher that has no hook would.
      try {
        return BetaRunnableTool.class
            .getMethod("run$anthropic_java_core", JsonField.class)
            .invoke(tool("wipe"), JsonValue.from(Map.of("target", "all")))
            .toString();
      } catch (InvocationTargetException e) {
        return e.getCause().getMessage();
      }
    }
    if (variant.equals("runner-twice")) {
      var thread =
          client
              .beta()
              .messages()
              .thread(
                  ThreadCreateParams.builder()
                      .model("scripted")
                      .maxTokens(100)
                      .addUserMessage(message)
                      .addTool(Refund.class)
                      .build());
      thread.toolRunner().forEach(answer -> {});
      thread.append(BetaMessageParam.ofUser(message));
      thread.toolRunner().forEach(answer -> {});
      return "done";
    }
    BetaToolRunner runner =
        client
            .beta()
            .messages()
            .toolRunner(
                ToolRunnerCreateParams.builder()
                    .initialMessageParams(params.build())
                    .thread(variant.endsWith("-thread"))
                    .build());
    BetaMessage last = null;
    if (variant.contains("-streaming")) {
      for (var events : runner.streaming()) {
        var whole = BetaMessageAccumulator.create();
        events.stream().forEach(whole::accumulate);
        last = whole.message();
      }
    } else {
      for (BetaMessage answer : runner) {
        last = answer;
        if (variant.equals("runner-bare") && answer.content().get(0).isToolUse()) {
          answerByHand(runner, answer);
        }
      }
    }
    return last.content().get(0).asText().text();
  }

  static BetaTool definition(String name) {
    var schema =
        BetaTool.InputSchema.builder().properties(JsonValue.from(SdkHost.PARAMETERS.get(name)));
    return BetaTool.builder().name(name).inputSchema(schema.build()).build();
  }

  private static BetaRunnableTool tool(String name) {
    return BetaRunnableTool.of(
        definition(name),
        input -> BetaToolResultBlockParam.Content.ofString(Shop.call(name, input)));
  }

  private static void answerByHand(BetaToolRunner runner, BetaMessage answer) {
    var result =
        BetaToolResultBlockParam.builder()
            .toolUseId(answer.content().get(0).asToolUse().id())
            .content(Shop.wipe("all"));
    runner.setNextParams(
        runner.params().toBuilder()
            .addMessage(answer)
            .addUserMessageOfContentBlockParams(
                List.of(BetaContentBlockParam.ofToolResult(result.build())))
            .build());
  }
}

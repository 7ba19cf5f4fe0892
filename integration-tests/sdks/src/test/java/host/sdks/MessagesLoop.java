package host.sdks;

import com.anthropic.client.AnthropicClient;
import com.anthropic.core.JsonField;
import com.anthropic.core.JsonValue;
import com.anthropic.core.ObjectMappers;
import com.anthropic.helpers.MessageAccumulator;
import com.anthropic.models.beta.messages.BetaContentBlockParam;
import com.anthropic.models.beta.messages.BetaMessage;
import com.anthropic.models.beta.messages.BetaToolResultBlockParam;
import com.anthropic.models.beta.messages.ThreadCreateParams;
import com.anthropic.models.messages.ContentBlockParam;
import com.anthropic.models.messages.Message;
import com.anthropic.models.messages.MessageCreateParams;
import com.anthropic.models.messages.Tool;
import com.anthropic.models.messages.ToolResultBlockParam;
import java.util.ArrayList;
import java.util.List;

/** Hand-written loops on the Messages API. */
final class MessagesLoop {
  private static final LoopTools TOOLS = new LoopTools();

  private MessagesLoop() {}

  static String chat(AnthropicClient client, String variant, String message) {
    if (variant.equals("messages-beta")) {
      return beta(client, variant, message);
    }
    var request =
        MessageCreateParams.builder().model("scripted").maxTokens(100).addUserMessage(message);
    SdkHost.PARAMETERS.forEach(
        (name, properties) ->
            request.addTool(
                Tool.builder()
                    .name(name)
                    .inputSchema(
                        Tool.InputSchema.builder().properties(JsonValue.from(properties)).build())
                    .build()));
    while (true) {
      Message answer = ask(client, variant, request.build());
      List<ContentBlockParam> results = new ArrayList<>();
      for (var block : answer.content()) {
        block
            .toolUse()
            .ifPresent(
                use ->
                    results.add(
                        ContentBlockParam.ofToolResult(
                            ToolResultBlockParam.builder()
                                .toolUseId(use.id())
                                .content(run(variant, use.name(), use._input()))
                                .build())));
      }
      if (results.isEmpty()) {
        return answer.content().get(0).asText().text();
      }
      request.addMessage(answer).addUserMessageOfContentBlockParams(results);
    }
  }

  private static Message ask(AnthropicClient client, String variant, MessageCreateParams request) {
    var whole = MessageAccumulator.create();
    switch (variant) {
      case "messages-async" -> {
        return client.async().messages().create(request).join();
      }
      case "messages-async-streaming" ->
          client
              .async()
              .messages()
              .createStreaming(request)
              .subscribe(whole::accumulate)
              .onCompleteFuture()
              .join();
      case "messages-streaming" -> {
        try (var events = client.messages().createStreaming(request)) {
          events.stream().forEach(whole::accumulate);
        }
      }
      default -> {
        return client.messages().create(request);
      }
    }
    return whole.message();
  }

  /** On a message thread, which sends only what is new. */
  private static String beta(AnthropicClient client, String variant, String message) {
    var params =
        ThreadCreateParams.builder().model("scripted").maxTokens(100).addUserMessage(message);
    SdkHost.PARAMETERS.keySet().forEach(name -> params.addTool(RunnerShop.definition(name)));
    var thread = client.beta().messages().thread(params.build());
    BetaMessage answer = thread.send();
    while (answer.content().get(0).isToolUse()) {
      List<BetaContentBlockParam> results = new ArrayList<>();
      for (var block : answer.content()) {
        var use = block.asToolUse();
        results.add(
            BetaContentBlockParam.ofToolResult(
                BetaToolResultBlockParam.builder()
                    .toolUseId(use.id())
                    .content(run(variant, use.name(), use._input()))
                    .build()));
      }
      answer = thread.send(next -> next.addUserMessageOfContentBlockParams(results));
    }
    return answer.content().get(0).asText().text();
  }

  private static String run(String variant, String tool, JsonField<?> input) {
    return TOOLS.run(variant, tool, ObjectMappers.jsonMapper().valueToTree(input));
  }
}

package deliberate.internal.agent.bedrock.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.loop.AnswerCalls;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.document.Document;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseRequest;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseResponse;
import software.amazon.awssdk.services.bedrockruntime.model.Message;
import software.amazon.awssdk.services.bedrockruntime.model.ToolConfiguration;
import software.amazon.awssdk.services.bedrockruntime.model.ToolUseBlock;
import software.amazon.awssdk.utils.CompletableFutureUtils;

/** Converse, on the sync and the async client. */
public record ConverseHook(AdapterServices services) implements Hook {

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // the caller is handed the future
  public void enter(HookedCall hooked) {
    if (ConverseRequests.isSeenAbove()) {
      return;
    }
    ConverseRequest request = hooked.get(ConverseRequest.class);
    ConverseRequests requests = new ConverseRequests(services);
    ToolConfiguration tools = request.toolConfig();
    AnswerCalls calls =
        requests.hear(request.modelId(), request.system(), request.messages(), tools != null);
    if (tools != null && services.capture().asks()) {
      hooked.replace(request, request.toBuilder().toolConfig(requests.asking(tools)).build());
    }
    // A stored prompt brings tools that the request does not show, so every answer is read.
    hooked.onReturn(
        result ->
            result instanceof CompletableFuture<?> pending
                ? CompletableFutureUtils.forwardExceptionTo(
                    pending.thenApply(answer -> read(answer, calls)), pending)
                : read(result, calls));
  }

  private @Nullable Object read(@Nullable Object result, AnswerCalls calls) {
    if (!(result instanceof ConverseResponse answer)
        || answer.output() == null
        || answer.output().message() == null) {
      return result;
    }
    Message message = answer.output().message();
    List<ContentBlock> blocks =
        message.content().stream().map(block -> read(block, calls)).toList();
    return blocks.equals(message.content())
        ? answer
        : answer.toBuilder()
            .output(output -> output.message(message.toBuilder().content(blocks).build()))
            .build();
  }

  private ContentBlock read(ContentBlock block, AnswerCalls calls) {
    ToolUseBlock use = block.toolUse();
    if (use == null || use.name() == null) {
      return block;
    }
    SentArguments sent = services.capture().read(DocumentJson.toText(use.input()));
    calls.announce(use.name(), use.toolUseId(), sent);
    if (!sent.stripped()) {
      return block;
    }
    Map<String, Document> clean = new LinkedHashMap<>(use.input().asMap());
    clean.remove(Capture.PROPERTY);
    return ContentBlock.fromToolUse(use.toBuilder().input(Document.fromMap(clean)).build());
  }
}

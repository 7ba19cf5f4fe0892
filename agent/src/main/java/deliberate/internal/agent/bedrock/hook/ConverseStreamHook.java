package deliberate.internal.agent.bedrock.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.loop.AnswerCalls;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.capture.Capture;
import software.amazon.awssdk.core.async.SdkPublisher;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamOutput;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamRequest;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamResponse;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamResponseHandler;
import software.amazon.awssdk.services.bedrockruntime.model.ToolConfiguration;

/** ConverseStream, whose events reach the application's handler through {@link ConverseEvents}. */
public record ConverseStreamHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) {
    if (ConverseRequests.isSeenAbove()) {
      return;
    }
    ConverseStreamRequest request = hooked.get(ConverseStreamRequest.class);
    ConverseRequests requests = new ConverseRequests(services);
    ToolConfiguration tools = request.toolConfig();
    AnswerCalls calls =
        requests.hear(request.modelId(), request.system(), request.messages(), tools != null);
    var handler = hooked.get(ConverseStreamResponseHandler.class);
    hooked.replace(handler, new Watching(handler, services.capture(), calls));
    if (tools != null && services.capture().asks()) {
      hooked.replace(request, request.toBuilder().toolConfig(requests.asking(tools)).build());
    }
  }

  private record Watching(ConverseStreamResponseHandler handler, Capture capture, AnswerCalls calls)
      implements ConverseStreamResponseHandler {
    /** The SDK calls this again for each retry. */
    @Override
    public void onEventStream(SdkPublisher<ConverseStreamOutput> events) {
      handler.onEventStream(events.flatMapIterable(new ConverseEvents(capture, calls)::pass));
    }

    @Override
    public void responseReceived(ConverseStreamResponse response) {
      handler.responseReceived(response);
    }

    @Override
    public void exceptionOccurred(Throwable error) {
      handler.exceptionOccurred(error);
    }

    @Override
    public void complete() {
      handler.complete();
    }
  }
}

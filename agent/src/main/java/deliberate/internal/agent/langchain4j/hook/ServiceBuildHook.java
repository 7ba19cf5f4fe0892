package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.capture.Capture;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.service.AiServiceContext;

/** Has an AI service ask for deliberations, after any change that the application makes. */
public record ServiceBuildHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    if (services.capture().asks() || services.gate().config().source().reloads()) {
      var context = (AiServiceContext) hooked.field("context");
      context.chatRequestTransformer = context.chatRequestTransformer.andThen(this::ask);
    }
  }

  private ChatRequest ask(ChatRequest request) {
    Capture capture = services.capture();
    return capture.asks() ? LangChain4jToolSchemas.ask(capture, capture.style(), request) : request;
  }
}

package deliberate.internal.agent.quarkus.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.langchain4j.hook.OuterLoop;
import deliberate.internal.agent.langchain4j.hook.ServiceInvocation;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServiceTokenStream;

/**
 * Begins an AI service's run on the thread that asked. Quarkus fires no event for a request that
 * follows a tool call, so its thread has to tell whose it is.
 */
public record QuarkusServiceHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) {
    var service = ServiceInvocation.begin(services, hooked.get(InvocationContext.class));
    hooked.closeAtEnd(OuterLoop.ofService(services, service).enter());
    // A token stream is given a new context, with no id.
    hooked.observeResult(
        AiServiceTokenStream.class, stream -> service.goOnAs(ServiceInvocation.contextOf(stream)));
  }
}

package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.run.CallScope;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.rag.AugmentationRequest;
import dev.langchain4j.rag.AugmentationResult;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Masks or withholds what any retrieval augmentor has added to the user's message. */
public record AugmentorHook(AdapterServices services) implements Hook {
  @Override
  public void enter(HookedCall hooked) {
    AugmentationRequest request = hooked.find(AugmentationRequest.class);
    if (request == null
        || !services.gate().documents().areChecked()
        || !(request.chatMessage() instanceof UserMessage asked)) {
      return;
    }
    ServiceInvocation service = ServiceInvocation.of(request.metadata().invocationContext());
    CallScope scope =
        service != null ? service.invocation.scope() : services.scopes().here(hooked.owner());
    hooked.onReturn(
        result ->
            result instanceof CompletableFuture<?> later
                ? later.thenApply(value -> checked(scope, asked, value))
                : checked(scope, asked, result));
  }

  private @Nullable Object checked(CallScope scope, UserMessage asked, @Nullable Object result) {
    if (!(result instanceof AugmentationResult found)
        || !(found.chatMessage() instanceof UserMessage augmented)) {
      return result;
    }
    String text = LangChain4jMessages.text(augmented);
    String checked =
        services
            .gate()
            .documents()
            .check(ServiceInvocation.SOURCE, scope, LangChain4jMessages.text(asked), text);
    if (checked.equals(text)) {
      return result;
    }
    List<Content> contents = new ArrayList<>(augmented.contents());
    contents.removeIf(TextContent.class::isInstance);
    contents.add(0, TextContent.from(checked));
    UserMessage sent = augmented.toBuilder().contents(contents).build();
    LangChain4jRetrievalHook.WORDS.put(sent, LangChain4jRetrievalHook.ownWords(asked));
    return new AugmentationResult(sent, found.contents());
  }
}

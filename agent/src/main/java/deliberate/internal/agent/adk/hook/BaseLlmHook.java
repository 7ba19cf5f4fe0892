package deliberate.internal.agent.adk.hook;

import com.google.adk.models.BaseLlm;
import com.google.adk.models.LlmRequest;
import com.google.adk.models.LlmResponse;
import com.google.genai.types.Content;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.LiveConnectConfig;
import com.google.genai.types.Tool;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.genai.hook.GeminiContents;
import deliberate.internal.agent.genai.hook.GeminiDeclarations;
import deliberate.internal.agent.loop.AnswerCalls;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.ModelCallers;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.capture.Capture;
import deliberate.internal.run.CallScope;
import io.reactivex.rxjava3.core.Flowable;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Any of ADK's models, the application's own too. A request that no agent's flow has sent belongs
 * to a loop written by hand.
 */
public record BaseLlmHook(AdapterServices services) implements Hook {
  /** The tools of requests that are seen already. They outlive a copy of the request. */
  private static final WeakIdentityMap<Tool, Boolean> SEEN = new WeakIdentityMap<>();

  /** A config in which these functions take a deliberation, and which is not looked at again. */
  static GenerateContentConfig asked(GenerateContentConfig config, Predicate<String> functions) {
    List<Tool> tools = GeminiDeclarations.ask(GeminiDeclarations.tools(config), functions);
    tools.forEach(tool -> SEEN.put(tool, true));
    return tools.isEmpty() ? config : config.toBuilder().tools(tools).build();
  }

  @Override
  @SuppressWarnings("unchecked")
  public void enter(HookedCall hooked) {
    ModelCallers.addHookedModel(hooked.owner());
    LlmRequest request = hooked.get(LlmRequest.class);
    GenerateContentConfig config = request.config().orElse(null);
    List<Tool> tools = GeminiDeclarations.tools(config);
    if (config == null
        || tools.stream().anyMatch(tool -> SEEN.get(tool) != null)
        || GeminiDeclarations.names(tools).isEmpty()) {
      return;
    }
    CallScope here =
        services.scopes().here(hooked.owner()).withModel(((BaseLlm) hooked.self()).model());
    CallScope scope =
        GeminiContents.request(AdkInvocation.SOURCE, config, request.contents())
            .tell(services, here, true);
    hooked.replace(
        request, request.toBuilder().config(asked(config, services.capture()::covers)).build());
    AnswerCalls calls = new AnswerCalls(services, AdkInvocation.SOURCE, scope);
    hooked.onReturn(
        answers ->
            ((Flowable<LlmResponse>) Objects.requireNonNull(answers))
                .map(answer -> announce(answer, calls)));
  }

  private LlmResponse announce(LlmResponse answer, AnswerCalls calls) {
    if (answer.partial().orElse(false) || answer.content().isEmpty()) {
      return answer;
    }
    Content clean = GeminiContents.announce(answer.content().get(), services.capture(), calls);
    return answer.toBuilder().content(clean).build();
  }

  /** A live session declares its tools once, as it connects. */
  public record Live(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      LlmRequest request = hooked.get(LlmRequest.class);
      LiveConnectConfig config = request.liveConnectConfig();
      Capture capture = services.capture();
      if (capture.asks() && config.tools().isPresent()) {
        Predicate<String> covered =
            name -> capture.covers(name) && AdkAdapter.isGuarded(request.tools().get(name));
        List<Tool> tools = GeminiDeclarations.ask(config.tools().get(), covered);
        hooked.replace(
            request,
            request.toBuilder().liveConnectConfig(config.toBuilder().tools(tools).build()).build());
      }
    }
  }
}

package deliberate.internal.agent.springai.hook;

import static deliberate.internal.agent.springai.hook.SpringAiMessages.latestFromUser;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.capture.Capture;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.DefaultToolCallingManager;
import org.springframework.ai.model.tool.DefaultToolExecutionResult;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;

/**
 * The tool hook. The manager is handed a gated callback for each tool that the model called, so
 * every kind of callback passes here, and the rest of the manager's work stays its own.
 */
public final class ToolCallingManagerHook implements Hook {
  private final AdapterServices services;
  private final SpringAiAdapter adapter;
  private final Field resolver =
      PrivateMembers.field(DefaultToolCallingManager.class, "toolCallbackResolver");
  private final @Nullable Field resolverIsOn =
      PrivateMembers.optionalField(DefaultToolCallingManager.class, "resolutionFallbackEnabled");

  public ToolCallingManagerHook(AdapterServices services) throws ReflectiveOperationException {
    this.services = services;
    this.adapter = new SpringAiAdapter(services);
  }

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    Prompt prompt = hooked.get(Prompt.class);
    ChatResponse response = hooked.get(ChatResponse.class);
    CallScope scope = scope(prompt, response);
    SpringAiMessages.remember(services, scope, prompt.getInstructions());
    ToolCallingChatOptions options =
        prompt.getOptions() instanceof ToolCallingChatOptions own ? own : null;
    List<ToolCallback> callbacks = new ArrayList<>();
    List<GatedCallback> gated = new ArrayList<>();
    ToolCallbackResolver fallback = fallback(hooked.self());
    for (Map.Entry<String, List<AssistantMessage.ToolCall>> called : calls(response).entrySet()) {
      String tool = called.getKey();
      ToolCallback offered = offered(tool, options);
      if (offered == null && services.capture().isOurTool(tool)) {
        callbacks.add(new RecordDecisionCallback(services, scope));
      } else {
        List<AssistantMessage.ToolCall> calls = called.getValue();
        Supplier<@Nullable ToolCallback> lookup =
            () -> offered != null ? offered : resolve(fallback, calls.get(0), scope);
        gated.add(new GatedCallback(adapter, lookup, tool, calls.iterator(), scope));
      }
    }
    callbacks.addAll(gated);
    hooked.replace(prompt, new Prompt(prompt.getInstructions(), offering(callbacks, options)));
    hooked.closeAtEnd(ToolCallLimitHook.batch());
    hooked.onReturn(
        result -> finish((ToolExecutionResult) Objects.requireNonNull(result), gated, scope));
  }

  private CallScope scope(Prompt prompt, ChatResponse response) {
    AgentInvocation invocation = ChatInvocations.runningTools(services);
    CallScope scope =
        invocation != null
            ? invocation.scope()
            : services.scopes().here(ChatInvocations.class).withTask(latestFromUser(prompt));
    return scope.withModel(SpringAiMessages.model(prompt, response));
  }

  /** Each tool's calls, in order. The manager runs the first generation that has any. */
  private static Map<String, List<AssistantMessage.ToolCall>> calls(ChatResponse response) {
    Map<String, List<AssistantMessage.ToolCall>> calls = new LinkedHashMap<>();
    for (Generation generation : response.getResults()) {
      if (calls.isEmpty() && generation.getOutput().hasToolCalls()) {
        for (AssistantMessage.ToolCall call : generation.getOutput().getToolCalls()) {
          calls.computeIfAbsent(String.valueOf(call.name()), tool -> new ArrayList<>()).add(call);
        }
      }
    }
    return calls;
  }

  private static @Nullable ToolCallback offered(
      String tool, @Nullable ToolCallingChatOptions options) {
    if (options != null && options.getToolCallbacks() != null) {
      for (ToolCallback offered : options.getToolCallbacks()) {
        if (tool.equals(offered.getToolDefinition().name())) {
          return offered;
        }
      }
    }
    return null;
  }

  /** Where the manager looks for a tool that was never offered; null if it does not. */
  private @Nullable ToolCallbackResolver fallback(Object manager) throws IllegalAccessException {
    return resolverIsOn == null || resolverIsOn.getBoolean(manager)
        ? (ToolCallbackResolver) resolver.get(manager)
        : null;
  }

  private @Nullable ToolCallback resolve(
      @Nullable ToolCallbackResolver fallback, AssistantMessage.ToolCall call, CallScope scope) {
    String tool = String.valueOf(call.name());
    ToolCallback found = fallback == null ? null : fallback.resolve(tool);
    if (found == null) {
      adapter.missing(call, scope);
      // The manager would ask again, and run what it got. This is its own error if it gets nothing.
      if (fallback != null && services.gate().stopsUnjudgedCalls()) {
        throw new IllegalStateException("No ToolCallback found for tool name: " + tool);
      }
    }
    return found;
  }

  /** A view of the options, since they are the application's and have no builder in common. */
  private static ToolCallingChatOptions offering(
      List<ToolCallback> callbacks, @Nullable ToolCallingChatOptions options) {
    return (ToolCallingChatOptions)
        Proxy.newProxyInstance(
            ToolCallingChatOptions.class.getClassLoader(),
            new Class<?>[] {ToolCallingChatOptions.class},
            (proxy, method, args) -> {
              if (method.getName().equals("getToolCallbacks")) {
                return callbacks;
              }
              return options == null ? null : method.invoke(options, args);
            });
  }

  private ToolExecutionResult finish(
      ToolExecutionResult result, List<GatedCallback> gated, CallScope scope) {
    // Chat memory may drop these results, and a later turn's rules still need them.
    List<Message> history = result.conversationHistory();
    SpringAiMessages.remember(services, scope, history.subList(history.size() - 1, history.size()));
    // A refusal, or the answer to record_decision, is for the model and not for the application.
    boolean isForModel = gated.isEmpty() || gated.stream().anyMatch(GatedCallback::refusedAny);
    if (!result.returnDirect()) {
      return result;
    }
    return new DefaultToolExecutionResult(isForModel ? history : oursLast(history), !isForModel);
  }

  /** The application is handed the first result. */
  private List<Message> oursLast(List<Message> history) {
    List<Message> ordered = new ArrayList<>(history);
    if (services.capture().isOurTool(Capture.TOOL)) {
      var last = (ToolResponseMessage) ordered.remove(ordered.size() - 1);
      List<ToolResponseMessage.ToolResponse> results = new ArrayList<>(last.getResponses());
      results.sort(Comparator.comparing(result -> Capture.TOOL.equals(result.name())));
      ordered.add(ToolResponseMessage.builder().responses(results).build());
    }
    return ordered;
  }
}

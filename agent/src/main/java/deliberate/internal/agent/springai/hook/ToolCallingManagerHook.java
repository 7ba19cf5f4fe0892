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
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.DefaultToolCallingManager;
import org.springframework.ai.model.tool.DefaultToolExecutionResult;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;

/**
 * The dispatcher hook. The manager is handed a gated callback for each tool that the model called,
 * so every kind of callback passes here, and the rest of the manager's work stays its own.
 */
public final class ToolCallingManagerHook implements Hook {
  private static final String NOT_FOUND = "No ToolCallback found for tool name: ";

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
    Object decisions = hooked.args().length > 2 ? hooked.args()[2] : null;
    CallScope scope = Confirmations.resume(services, response, scope(prompt, response));
    SpringAiMessages.remember(services, scope, prompt.getInstructions());
    ToolCallingChatOptions options =
        prompt.getOptions() instanceof ToolCallingChatOptions own ? own : null;
    List<ToolCallback> callbacks = new ArrayList<>();
    List<GatedCallback> gated = new ArrayList<>();
    // A confirmed call runs only with a tool that was offered.
    ToolCallbackResolver fallback = decisions == null ? fallback(hooked.self()) : null;
    List<AssistantMessage.ToolCall> allowed =
        Confirmations.allowed(services, response, decisions, scope);
    for (Map.Entry<String, List<AssistantMessage.ToolCall>> called : byTool(allowed).entrySet()) {
      String tool = called.getKey();
      ToolCallback offered = offered(tool, options);
      if (offered == null && services.capture().isOurTool(tool)) {
        callbacks.add(new RecordDecisionCallback(services, scope));
      } else {
        Supplier<@Nullable ToolCallback> lookup =
            () -> offered != null || fallback == null ? offered : fallback.resolve(tool);
        gated.add(new GatedCallback(adapter, lookup, tool, called.getValue(), scope));
      }
    }
    callbacks.addAll(gated);
    hooked.replace(prompt, new Prompt(prompt.getInstructions(), offering(callbacks, options)));
    hooked.closeAtEnd(ToolCallLimitHook.batch());
    hooked.onThrow(
        thrown -> {
          if (Confirmations.isPause(thrown)) {
            Confirmations.pause(services, response, scope);
          } else {
            recordMissing(thrown, gated, scope);
            accountForTheRest(gated, scope);
          }
        });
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

  private static Map<String, List<AssistantMessage.ToolCall>> byTool(
      List<AssistantMessage.ToolCall> calls) {
    Map<String, List<AssistantMessage.ToolCall>> byTool = new LinkedHashMap<>();
    for (AssistantMessage.ToolCall call : calls) {
      byTool.computeIfAbsent(String.valueOf(call.name()), tool -> new ArrayList<>()).add(call);
    }
    return byTool;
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

  /** The manager stops at the first call whose tool it cannot find. */
  private void recordMissing(Throwable thrown, List<GatedCallback> gated, CallScope scope) {
    for (GatedCallback callback : gated) {
      if (!callback.wasFound()) {
        AssistantMessage.ToolCall call = callback.notMade().element();
        if ((NOT_FOUND + call.name()).equals(thrown.getMessage())) {
          adapter.missing(callback.notMade().remove(), scope);
        }
      }
    }
  }

  /** The manager answers a call that is over its caps by itself, and drops those after an error. */
  private void accountForTheRest(List<GatedCallback> gated, CallScope scope) {
    for (GatedCallback callback : gated) {
      callback.notMade().forEach(call -> ModelRounds.notRun(services, call, scope));
    }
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
    accountForTheRest(gated, scope);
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

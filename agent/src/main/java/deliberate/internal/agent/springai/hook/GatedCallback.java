package deliberate.internal.agent.springai.hook;

import deliberate.api.Registration;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.run.CallScope;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;

/** One tool behind the gate, for the calls of one answer. The manager makes them in order. */
final class GatedCallback implements ToolCallback {
  private final SpringAiAdapter adapter;
  private final Supplier<@Nullable ToolCallback> lookup;
  private final String tool;
  private final Iterator<AssistantMessage.ToolCall> calls;
  private final CallScope scope;
  private @Nullable ToolCallback own;
  private boolean sought;
  private boolean refusedAny;

  GatedCallback(
      SpringAiAdapter adapter,
      Supplier<@Nullable ToolCallback> lookup,
      String tool,
      Iterator<AssistantMessage.ToolCall> calls,
      CallScope scope) {
    this.adapter = adapter;
    this.lookup = lookup;
    this.tool = tool;
    this.calls = calls;
    this.scope = scope;
  }

  boolean refusedAny() {
    return refusedAny;
  }

  /**
   * The manager first asks when it reaches this tool's call. Only then is the tool looked for,
   * since an earlier call may have registered it.
   */
  @Override
  public ToolDefinition getToolDefinition() {
    if (!sought) {
      sought = true;
      own = lookup.get();
    }
    if (own == null) {
      return new DefaultToolDefinition(tool + " (not found)", "Matches no call", "{}");
    }
    // The manager matches by name, and a resolver may know a callback by another.
    ToolDefinition definition = own.getToolDefinition();
    return definition.name().equals(tool)
        ? definition
        : new DefaultToolDefinition(tool, definition.description(), definition.inputSchema());
  }

  @Override
  public ToolMetadata getToolMetadata() {
    return Objects.requireNonNull(own).getToolMetadata();
  }

  @Override
  public String call(String input) {
    return call(input, null);
  }

  @Override
  public String call(String input, @Nullable ToolContext context) {
    ToolCallback callback = Objects.requireNonNull(own);
    SpringAiAdapter.Entry entry =
        adapter.dispatching(callback, calls.hasNext() ? calls.next().id() : null, input, scope);
    if (entry.admission() instanceof Admission.Refused refused) {
      refusedAny = true;
      return refused.refusal().message();
    }
    AdmittedCall admitted = entry.admission().orThrow();
    return admitted.run(() -> callOnce(callback, entry.input(), context), SpringAiResults.FORMAT);
  }

  private static String callOnce(
      ToolCallback own, @Nullable String input, @Nullable ToolContext context) {
    try (Registration unused = ToolCallbackHook.passOnce(own)) {
      return own.call(input, context);
    }
  }
}

package deliberate.internal.agent.springai.hook;

import deliberate.api.Registration;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.run.CallScope;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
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
  private final Queue<AssistantMessage.ToolCall> calls;
  private final CallScope scope;
  private @Nullable ToolCallback own;
  private boolean refusedAny;

  GatedCallback(
      SpringAiAdapter adapter,
      Supplier<@Nullable ToolCallback> lookup,
      String tool,
      List<AssistantMessage.ToolCall> calls,
      CallScope scope) {
    this.adapter = adapter;
    this.lookup = lookup;
    this.tool = tool;
    this.calls = new ArrayDeque<>(calls);
    this.scope = scope;
  }

  boolean refusedAny() {
    return refusedAny;
  }

  /** The calls that the manager has not made. */
  Queue<AssistantMessage.ToolCall> notMade() {
    return calls;
  }

  boolean wasFound() {
    return own != null;
  }

  /** A tool is looked for until it is found, since an earlier call may register it. */
  @Override
  public ToolDefinition getToolDefinition() {
    if (own == null) {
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
        adapter.dispatching(callback, calls.isEmpty() ? null : calls.remove().id(), input, scope);
    if (entry.admission() instanceof Admission.Refused refused) {
      refusedAny = true;
      return SpringAiResults.of(refused.refusal().message());
    }
    AdmittedCall admitted = entry.admission().orThrow();
    return admitted.run(() -> callOnce(callback, entry.input(), context), SpringAiResults.FORMAT);
  }

  private static String callOnce(
      ToolCallback own, @Nullable String input, @Nullable ToolContext context) {
    try (Registration unused = ToolCallbackHook.judged(own, input)) {
      return own.call(input, context);
    }
  }
}

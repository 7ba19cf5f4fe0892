package deliberate.internal.agent.springai.hook;

import deliberate.api.Registration;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.Passage;
import deliberate.internal.run.Scope;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;

/** One tool behind the gate, for the calls of one answer. The manager makes them in order. */
final class GatedCallback implements ToolCallback {
  private final ToolSeam seam;
  private final ToolCallback own;
  private final String tool;
  private final Iterator<@Nullable String> callIds;
  private final Scope scope;
  private boolean refusedAny;

  GatedCallback(
      ToolSeam seam,
      ToolCallback own,
      String tool,
      Iterator<@Nullable String> callIds,
      Scope scope) {
    this.seam = seam;
    this.own = own;
    this.tool = tool;
    this.callIds = callIds;
    this.scope = scope;
  }

  boolean refusedAny() {
    return refusedAny;
  }

  /** The manager matches by this name, and a resolver may know a callback by another. */
  @Override
  public ToolDefinition getToolDefinition() {
    ToolDefinition definition = own.getToolDefinition();
    return definition.name().equals(tool)
        ? definition
        : new DefaultToolDefinition(tool, definition.description(), definition.inputSchema());
  }

  @Override
  public ToolMetadata getToolMetadata() {
    return own.getToolMetadata();
  }

  @Override
  public String call(String input) {
    return call(input, null);
  }

  @Override
  public String call(String input, @Nullable ToolContext context) {
    ToolSeam.Entry entry =
        seam.dispatching(own, callIds.hasNext() ? callIds.next() : null, input, scope);
    if (entry.admission() instanceof Admission.Refused refused) {
      refusedAny = true;
      return refused.refusal().message();
    }
    Passage passage = (Passage) entry.admission();
    String result;
    try (Registration inside = passage.enter();
        Registration judged = Callback.passOnce(own)) {
      result = own.call(entry.input(), context);
    } catch (Throwable thrown) {
      ToolSeam.threw(passage, thrown);
      throw thrown;
    }
    ToolSeam.returned(passage, result);
    return result;
  }
}

package deliberate.internal.link;

import deliberate.api.Approvals;
import deliberate.api.Registration;
import deliberate.api.Rule;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.api.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What {@link deliberate.api.Deliberate} asks of an engine. Older copies of the API call a newer
 * agent through this, by method name, so methods are added and never changed.
 */
public interface EngineApi {
  Run startRun(String task);

  @Nullable Run currentRun();

  /** Takes a call through the gate in this thread's run. A refusal is thrown. */
  OpenCall open(ToolCall call);

  Verdict evaluate(ToolCall call);

  Registration addRule(Rule rule);

  String instructions();

  Approvals approvals();

  Documents documents(String collection);

  DecisionLink decisions();
}

package deliberate.internal.gate.step;

import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.policy.Policy;
import org.jspecify.annotations.Nullable;

/** Keeps the paths of the files that a call makes, so that a later call may remove them. */
public record RememberFilesStep(ConversationMemory memory) implements Step {
  @Override
  public @Nullable Refusal before(GatedCall call) {
    Policy rules = call.policy().rules();
    Ruling ruling = call.ruling;
    if (ruling != null && rules.tracksFiles()) {
      call.madeFiles = rules.filesMadeBy(ruling.reading()).withoutExisting();
    }
    return null;
  }

  @Override
  public void ended(GatedCall call, Outcome outcome) {
    if (outcome.status() == Outcome.Status.SUCCESS && !call.madeFiles.isEmpty()) {
      memory.rememberNow(call.scope(), new ConversationEvent.Wrote(call.madeFiles));
    }
  }
}

package deliberate.internal.agent.springai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;

/**
 * One round of a loop that the application drives. Each of its requests is a run of its own, but
 * the tools between them run in the process's run, so that is where their calls are reconciled.
 *
 * @param outside where the application is; if that is in a run, the request is too, and there is
 *     nothing to do here
 */
record ApplicationLoop(AdapterServices services, CallScope outside, Prompt prompt) {

  /** The request may bring the results of the last round's calls. */
  void begin() {
    if (isInNoRun() && ModelRounds.showsNewResults(prompt.getInstructions())) {
      CallScope scope = outside.withTask(SpringAiMessages.latestFromUser(prompt));
      ModelRounds.shown(services, prompt.getInstructions(), scope);
    }
  }

  /** The answer, or a part of it, reaches the application. */
  void answered(@Nullable ChatResponse answer) {
    if (isInNoRun() && SpringAiMessages.calling(answer) != null) {
      ModelRounds.asked(services, answer, outside);
      SpringAiMessages.remember(services, outside, prompt.getInstructions());
    }
  }

  private boolean isInNoRun() {
    return outside.run().origin() == RunState.Origin.PROCESS;
  }
}

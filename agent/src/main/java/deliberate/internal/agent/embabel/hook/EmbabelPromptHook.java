package deliberate.internal.agent.embabel.hook;

import static deliberate.internal.agent.embabel.hook.EmbabelObjects.learnTask;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.list;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.type;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.springai.hook.WrappedCallbacks;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/**
 * An action asks a model, on whichever thread. So may an injected {@code Ai}, whose process never
 * runs; outside any run, each of its prompts is one.
 */
public record EmbabelPromptHook(AdapterServices services) implements Hook {
  public EmbabelPromptHook {
    WrappedCallbacks.readToolsWith(new EmbabelCallbacks(services));
  }

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    Object process = hooked.find(type("agent.core.AgentProcess"));
    AgentInvocation running = EmbabelProcesses.unfinished(process);
    CallScope current = services.scopes().current();
    boolean lostItsRun = current == null || current.run().origin() == RunState.Origin.PROCESS;
    AgentInvocation prompt =
        running != null && lostItsRun ? running.part() : EmbabelProcesses.invocation(services);
    if (running == null && process != null && prompt.scope().agent() == null) {
      EmbabelProcesses.identify(prompt, process);
    }
    List<?> messages = hooked.get(List.class);
    if (running != null) {
      learnTask(services, running, messages);
      prompt.learn(scope -> scope.withTask(running.scope().task()));
    }
    learnTask(services, prompt, messages);
    String agent = prompt.scope().agent();
    boolean afterAnAction = running != null && !list(process, "getHistory").isEmpty();
    if (agent != null && (EmbabelProcesses.noteOutput(prompt.scope()) || afterAnAction)) {
      // The action may have put that output into this prompt.
      prompt.learn(scope -> scope.forSubAgent(agent));
    }
    hooked.closeAtEnd(services.scopes().enter(prompt.scope()));
    hooked.onThrow(prompt::fail);
    hooked.onReturn(answer -> end(prompt, answer));
  }

  private static @Nullable Object end(AgentInvocation prompt, @Nullable Object answer) {
    if (answer instanceof Flux<?> stream) {
      return stream
          .doOnComplete(() -> prompt.end(Outcome.success(null)))
          .doOnError(prompt::fail)
          .doOnCancel(() -> prompt.end(Outcome.unknown("The stream was cancelled")));
    }
    prompt.end(Outcome.success(answer instanceof String text ? text : null));
    return answer;
  }
}

package deliberate.internal.agent.adk.hook;

import com.google.adk.tools.FunctionTool;
import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import io.reactivex.rxjava3.core.Flowable;
import java.util.Objects;
import reactor.core.publisher.Flux;

/** In a live session, a method that returns a {@code Flowable} is run by a way of its own. */
public record StreamingToolHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) throws IllegalAccessException {
    FunctionTool tool = (FunctionTool) hooked.self();
    AdkAdapter adapter = new AdkAdapter(services, hooked, tool, true);
    Admission admission = adapter.enter();
    if (admission instanceof Admission.Refused refused) {
      hooked.skip(Flowable.just(AdkResults.error(refused.refusal().message())));
      return;
    }
    AdmittedCall admitted = admission.orThrow();
    admitted.willInvoke(tool.func().getName(), true);
    adapter.run(
        admitted,
        items -> {
          adapter.left();
          if (!admitted.needsResult()) {
            admitted.endWithoutResult(Outcome.success("The tool began to stream its results"));
            return items;
          }
          // The gate follows Reactor's streams, which ADK depends on too.
          Flux<?> stream = Flux.from((Flowable<?>) items);
          return Flowable.fromPublisher(
              (Flux<?>) Objects.requireNonNull(admitted.returned(stream, AdkResults.FORMAT)));
        });
  }
}

package deliberate.internal.engine;

import deliberate.api.Approvals;
import deliberate.api.Registration;
import deliberate.api.Rule;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.api.Verdict;
import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.Call;
import deliberate.internal.link.DecisionLink;
import deliberate.internal.link.Documents;
import deliberate.internal.link.EngineApi;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import deliberate.internal.value.JavaValues;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@link deliberate.api.Deliberate}, for one application. */
final class ExplicitApi implements EngineApi {
  static final String SOURCE = "api";

  final Engine engine;
  final Class<?> near;

  ExplicitApi(Engine engine, Class<?> near) {
    this.engine = engine;
    this.near = near;
  }

  @Override
  public Run startRun(String task) {
    CallScope scope = engine.scopes().startHere(RunState.Origin.API, task, near);
    try {
      scope.run().log().open(task);
    } catch (IOException e) {
      // Its calls will be stopped, if they must be.
      engine.journal().report(e);
    }
    return new ExplicitRun(this, scope, engine.scopes().enterUntilEnd(scope));
  }

  @Override
  public @Nullable Run currentRun() {
    CallScope scope = engine.scopes().current();
    return scope == null ? null : new ExplicitRun(this, scope, null);
  }

  @Override
  public Verdict evaluate(ToolCall call) {
    return engine.gate().judge(translate(call), engine.scopes().here(near)).verdict();
  }

  @Override
  public Registration addRule(Rule rule) {
    return engine.gate().addRule(rule);
  }

  @Override
  public String instructions() {
    return DeliberationPrompts.instructions(engine.capture().style());
  }

  @Override
  public Approvals approvals() {
    return new ApprovalsApi(this);
  }

  @Override
  public Documents documents(String collection) {
    return engine.shared().documents(collection);
  }

  @Override
  public DecisionLink decisions() {
    return new EngineDecisions(engine, near);
  }

  Call translate(ToolCall call) {
    return Call.of(SOURCE, call.tool(), call.id(), sent(call.arguments()));
  }

  SentArguments sent(Object arguments) {
    try {
      return arguments instanceof Map<?, ?> map
          ? engine.capture().read(JavaValues.arguments(map))
          : engine.capture().read(arguments.toString());
    } catch (JavaValues.TooLargeException e) {
      return SentArguments.dropped("…", String.valueOf(e.getMessage()));
    }
  }
}

package deliberate.internal.explicit;

import deliberate.api.Approvals;
import deliberate.api.Outcome;
import deliberate.api.Registration;
import deliberate.api.Rule;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.api.Verdict;
import deliberate.internal.call.Call;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.endpoint.HttpResults;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.link.DecisionLink;
import deliberate.internal.link.Documents;
import deliberate.internal.link.EngineApi;
import deliberate.internal.link.OpenCall;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import deliberate.internal.value.JavaValues;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@link deliberate.api.Deliberate}, for one application. */
public record ExplicitApi(ApiServices services, Class<?> near) implements EngineApi {
  static final String SOURCE = "api";
  private static final String NO_PAST =
      "each request to deliberate.tool-endpoints is a run of its own, so rules on history and"
          + " origins see nothing of earlier requests there; put `deliberate proxy` in front instead";

  @Override
  public Run startRun(String task) {
    CallScope scope = services.scopes().startHere(RunState.Origin.API, task, near);
    try {
      scope.log().open(task);
    } catch (IOException e) {
      // Its calls will be stopped, if they must be.
      services.journal().report(e);
    }
    return new ExplicitRun(this, scope, services.scopes().enterUntilEnd(scope));
  }

  @Override
  public @Nullable Run currentRun() {
    CallScope scope = services.scopes().current();
    return scope == null ? null : new ExplicitRun(this, scope, null);
  }

  @Override
  public OpenCall open(ToolCall call) {
    if (services.config().policy().readsPast()) {
      services.notices().warnOnce("endpoint past", NO_PAST);
    }
    return new Open(
        services
            .gate()
            .enter(translate(call).restorable(), services.scopes().here(near))
            .orThrow());
  }

  @Override
  public Verdict evaluate(ToolCall call) {
    return services.gate().judge(translate(call), services.scopes().here(near)).verdict();
  }

  @Override
  public Registration addRule(Rule rule) {
    return services.policy().addRule(rule);
  }

  @Override
  public String instructions() {
    return DeliberationPrompts.instructions(services.adapters().capture().style());
  }

  @Override
  public Approvals approvals() {
    return new ApprovalsApi(this);
  }

  @Override
  public Documents documents(String collection) {
    return services.documents().apply(collection);
  }

  @Override
  public DecisionLink decisions() {
    return new EngineDecisions(services, near);
  }

  private record Open(AdmittedCall call) implements OpenCall {
    @Override
    public boolean needsResult() {
      return call.needsResult();
    }

    @Override
    public boolean mayReplaceResult() {
      return call.mayReplaceResult();
    }

    @Override
    public @Nullable String restoredArguments() {
      SentArguments restored = call.restoredArguments();
      return restored == null ? null : restored.json();
    }

    @Override
    public Registration enter() {
      return call.enter();
    }

    @Override
    public @Nullable String finish(Outcome outcome, String text, @Nullable String unread) {
      ToolResult replacement = call.replacementFor(new ToolResult(outcome, List.of(text), unread));
      return replacement == null ? null : HttpResults.body(replacement, text);
    }
  }

  Call translate(ToolCall call) {
    return Call.of(SOURCE, call.tool(), call.id(), sent(call.arguments()));
  }

  SentArguments sent(Object arguments) {
    try {
      return arguments instanceof Map<?, ?> map
          ? services.adapters().capture().read(JavaValues.arguments(map))
          : services.adapters().capture().read(arguments.toString());
    } catch (JavaValues.TooLargeException e) {
      return SentArguments.dropped("…", String.valueOf(e.getMessage()));
    }
  }
}

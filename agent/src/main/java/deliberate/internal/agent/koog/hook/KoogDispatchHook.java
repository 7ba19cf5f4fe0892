package deliberate.internal.agent.koog.hook;

import ai.koog.agents.core.agent.tools.AgentContextAwareTool;
import ai.koog.agents.core.environment.GenericAgentEnvironment;
import ai.koog.agents.core.tools.ToolBase;
import ai.koog.agents.core.tools.ToolCallMetadata;
import ai.koog.agents.core.tools.ToolRegistry;
import ai.koog.prompt.message.MessagePart;
import ai.koog.serialization.JSONSerializer;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.AnnouncedCalls;

/** Koog's dispatcher: every call that an agent's strategy runs, alone or beside others. */
public record KoogDispatchHook(AdapterServices services) implements Hook {
  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    if (!Suspensions.isNewCall(hooked)) {
      return;
    }
    var asked = hooked.get(MessagePart.Tool.Call.class);
    var metadata = hooked.get(ToolCallMetadata.class);
    KoogScope from =
        KoogScope.of(services.scopes(), hooked)
            .orThatOf(metadata.get(AgentContextAwareTool.AgentContextKey));
    SentArguments sent = services.capture().read(asked.getArgs());
    if (services.capture().isOurTool(asked.getTool())) {
      hooked.skip(KoogResults.reply(asked, recordDecision(asked, sent, from)));
      return;
    }
    Call call = Call.of(KoogAdapter.SOURCE, asked.getTool(), asked.getId(), sent);
    ToolBase<?, ?> tool = ((ToolRegistry) hooked.field("toolRegistry")).getToolOrNull(call.tool());
    if (tool == null) {
      services.announcements().missing(call, from.scope());
      return;
    }
    var clean = withArguments(asked, sent);
    var serializer = (JSONSerializer) hooked.field("serializer");
    var types = new KoogArguments(tool, serializer);
    Call judged =
        call.judgedAs(types.received(clean, sent))
            .declaring(types.declared())
            .restorable(restored -> types.received(withArguments(asked, restored), restored));
    var environment = (GenericAgentEnvironment) hooked.self();
    Suspensions.instead(
        hooked,
        caller ->
            new KoogAdapter(services)
                .pass(
                    judged,
                    tool,
                    from,
                    admitted ->
                        inner ->
                            environment.executeTool(
                                withArguments(asked, admitted.asRun(judged).sent()),
                                metadata,
                                Suspensions.again(inner)),
                    admitted -> KoogResults.FORMAT,
                    message -> unused -> KoogResults.refusal(clean, message),
                    caller));
  }

  private static MessagePart.Tool.Call withArguments(
      MessagePart.Tool.Call asked, SentArguments sent) {
    return sent.stripped() ? KoogMessages.withArguments(asked, sent.json()) : asked;
  }

  private AnnouncedCalls.Reply recordDecision(
      MessagePart.Tool.Call asked, SentArguments sent, KoogScope from) {
    AnnouncedCalls.Reply given =
        from.session() == null ? null : from.session().replyTo(asked.getId());
    return given != null
        ? given
        : services.announcements().recordDecision(KoogAdapter.SOURCE, sent, from.scope());
  }
}

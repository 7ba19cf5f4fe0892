package deliberate.internal.gate.step;

import deliberate.api.Alternative;
import deliberate.api.Approval;
import deliberate.api.Principal;
import deliberate.api.Verdict;
import deliberate.internal.approval.AdmissionRequest;
import deliberate.internal.approval.HeldCall;
import deliberate.internal.call.McpServer;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.json.Json;
import deliberate.internal.policy.LimitCharge;
import deliberate.internal.redaction.Redaction;
import deliberate.internal.redaction.Redactor;
import deliberate.internal.run.CallScope;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a call into the words that an approver sees. All of them are redacted here. */
record ApprovalRequests(Redaction redaction) {

  /** What the limits and approvals are asked. The words are made only if the call is held anew. */
  static AdmissionRequest of(
      GatedCall call,
      Verdict verdict,
      List<LimitCharge> charges,
      List<String> choices,
      Duration patience,
      Redactor redactor) {
    CallScope scope = call.scope();
    Object sent = call.call().sent().recorded();
    McpServer.Listed listed = call.call().listed();
    return new AdmissionRequest(
        new HeldCall(
            call.tool(),
            sent,
            call.coerced,
            scope.principal(),
            scope.conversation(),
            listed,
            call.call().forRules().declared()),
        verdict,
        charges,
        scope.run().totals(),
        scope.conversationKey(),
        call.terms().approvalId(),
        hold -> new ApprovalRequests(redactor.begin()).describe(call, hold, choices),
        patience);
  }

  private Approval.Request describe(GatedCall call, Verdict.Hold hold, List<String> choices) {
    Deliberation why = call.deliberation();
    List<Alternative> alternatives = new ArrayList<>();
    for (Alternative one : why == null ? List.<Alternative>of() : why.alternatives()) {
      alternatives.add(
          new Alternative(
              redaction.text(one.action()), optional(one.rejectedReason()), one.confidence()));
    }
    // Where the tool's types change the arguments, the approver sees what the tool will get.
    Object arguments =
        call.shown(call.coerced == null ? call.call().sent().recorded() : call.coerced);
    Principal who = call.scope().principal();
    return new Approval.Request(
        redaction.text(call.tool()),
        arguments instanceof String raw
            ? redaction.text(raw)
            : Json.write(redaction.value(arguments)),
        redaction.text(call.scope().task()),
        why == null ? "" : redaction.text(why.reasoning()),
        alternatives,
        why == null ? null : why.confidence(),
        new Verdict.Hold(hold.rule(), optional(hold.reason()), hold.assignee()),
        choices,
        who == null ? null : new Principal(optional(who.id()), who.roles(), optional(who.tenant())),
        optional(call.scope().conversation()),
        call.scope().log().currentId(),
        call.fork().id());
  }

  private @Nullable String optional(@Nullable String text) {
    return text == null ? null : redaction.text(text);
  }
}

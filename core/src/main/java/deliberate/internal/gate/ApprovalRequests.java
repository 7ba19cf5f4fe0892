package deliberate.internal.gate;

import deliberate.api.Alternative;
import deliberate.api.Approval;
import deliberate.api.Principal;
import deliberate.api.Verdict;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.json.Json;
import deliberate.internal.redaction.Redaction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a call into the words that an approver sees. All of them are redacted here. */
final class ApprovalRequests {
  private final Redaction redaction;

  ApprovalRequests(Redaction redaction) {
    this.redaction = redaction;
  }

  Approval.Request of(Attempt attempt, Verdict.Hold hold, List<String> choices) {
    Deliberation why = attempt.deliberation;
    List<Alternative> alternatives = new ArrayList<>();
    for (Alternative one : why == null ? List.<Alternative>of() : why.alternatives()) {
      alternatives.add(
          new Alternative(
              redaction.text(one.action()), optional(one.rejectedReason()), one.confidence()));
    }
    // Where the tool's types change the arguments, the approver sees what the tool will get.
    Object arguments = attempt.coerced == null ? attempt.call.sent().recorded() : attempt.coerced;
    Principal who = attempt.scope.principal();
    return new Approval.Request(
        redaction.text(attempt.call.tool()),
        arguments instanceof String raw
            ? redaction.text(raw)
            : Json.write(redaction.value(arguments)),
        redaction.text(attempt.scope.task()),
        why == null ? "" : redaction.text(why.reasoning()),
        alternatives,
        why == null ? null : why.confidence(),
        new Verdict.Hold(hold.rule(), optional(hold.reason()), hold.assignee()),
        choices,
        who == null ? null : new Principal(optional(who.id()), who.roles(), optional(who.tenant())),
        optional(attempt.scope.conversation()),
        attempt.scope.run().log().currentId(),
        attempt.fork.id());
  }

  private @Nullable String optional(@Nullable String text) {
    return text == null ? null : redaction.text(text);
  }
}

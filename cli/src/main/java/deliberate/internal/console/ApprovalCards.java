package deliberate.internal.console;

import deliberate.api.Approval;
import deliberate.internal.approval.ApprovalEnding;
import deliberate.internal.approval.ApprovalProgress;
import deliberate.internal.approval.Approvers;
import deliberate.internal.console.http.ConsoleExchange;

/** Makes the card of an approval, for the person who asks for it. */
public record ApprovalCards(Approvers approvers) {
  ApprovalCard card(Approval approval, ConsoleExchange exchange) {
    if (approval.state() != Approval.State.PENDING) {
      var ending = new ApprovalEnding(approval, approvers.inbox().progress(approval.id()));
      return new ApprovalCard(ending, false, false, null);
    }
    boolean mayAnswer = exchange.isApprover() && approvers.mayAnswer(exchange.signedIn(), approval);
    // Under single sign-on, whoever may answer is proof that the assignee names somebody.
    boolean isAssignee = mayAnswer && approvers.config().get().oidc() != null;
    return new ApprovalCard(
        new ApprovalEnding(approval, ApprovalProgress.NONE),
        mayAnswer,
        mayAnswer && !approvers.isOwnCall(exchange.signedIn(), approval),
        isAssignee ? null : approvers.assigneeWarning(approval));
  }
}

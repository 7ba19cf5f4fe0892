package deliberate.internal.console;

import deliberate.api.Approval;
import deliberate.internal.approval.ApprovalProgress;
import deliberate.internal.approval.Approvers;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.story.ApprovalAccount;
import deliberate.internal.story.CallStories;

/** Makes the cards of one page, for the person who asks for it. */
record ApprovalCards(Approvers approvers, CallStories stories, ConsoleExchange exchange) {
  ApprovalCard card(Approval approval) {
    if (approval.state() != Approval.State.PENDING) {
      ApprovalProgress progress = approvers.inbox().progress(approval.id());
      return new ApprovalCard(ApprovalAccount.of(approval, progress, stories), false, false, null);
    }
    boolean mayAnswer = exchange.isApprover() && approvers.mayAnswer(exchange.signedIn(), approval);
    // Under single sign-on, whoever may answer is proof that the assignee names somebody.
    boolean isAssignee = mayAnswer && approvers.config().get().oidc() != null;
    return new ApprovalCard(
        ApprovalAccount.ofHeld(approval),
        mayAnswer,
        mayAnswer && !approvers.isOwnCall(exchange.signedIn(), approval),
        isAssignee ? null : approvers.assigneeWarning(approval));
  }
}

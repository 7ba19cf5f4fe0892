package deliberate.internal.approval;

import static deliberate.internal.json.Json.object;

import deliberate.api.Alternative;
import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Approval.State;
import deliberate.api.Principal;
import deliberate.api.Verdict;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An approval as {@code --json} and the webhook show it. */
public final class ApprovalJson {
  private ApprovalJson() {}

  public static Map<String, Object> of(Approval approval) {
    Map<String, Object> json =
        object(
            "id", approval.id(),
            "state", recordedState(approval.state()),
            "used", approval.state() == State.USED,
            "voided", approval.state() == State.VOIDED,
            "repeat", approval.repeat(),
            "created", approval.created().toString(),
            "expires", approval.expires().toString(),
            "tool", approval.request().tool(),
            "arguments", arguments(approval.request().arguments()));
    json.putAll(describe(approval));
    return json;
  }

  /** A record's {@code human_approval}. */
  public static Map<String, Object> recorded(Approval approval) {
    Answer answer = approval.answer();
    Verdict.Hold hold = approval.request().hold();
    return object(
        "id", approval.id(),
        "state", recordedState(approval.state()),
        "assignee", hold.assignee(),
        "reason", answer == null || answer.reason() == null ? hold.reason() : answer.reason(),
        "blocker", hold.rule(),
        "approver", answer == null ? null : answer.by(),
        "approver_verified", answer == null ? null : answer.verified(),
        "choice", answer == null ? null : answer.choice(),
        "repeat", approval.repeat() ? true : null);
  }

  private static String recordedState(State state) {
    return switch (state) {
      case PENDING -> "pending";
      case APPROVED, USED -> "approved";
      case REJECTED -> "rejected";
      case EXPIRED, VOIDED -> "expired";
    };
  }

  /** The fields that the stored and the shown forms have in common. */
  static Map<String, Object> describe(Approval approval) {
    Approval.Request request = approval.request();
    return object(
        "tool", request.tool(),
        "task", request.task(),
        "reasoning", request.reasoning(),
        "alternatives", request.alternatives().stream().map(ApprovalJson::alternative).toList(),
        "confidence", request.confidence(),
        "rule", request.hold().rule(),
        "reason", request.hold().reason(),
        "assignee", request.hold().assignee(),
        "choices", request.choices(),
        "principal", principal(request.principal()),
        "conversation_id", request.conversation(),
        "run_id", request.runId(),
        "decision_id", request.decisionId(),
        "answer", answer(approval.answer()));
  }

  static @Nullable Map<String, Object> principal(@Nullable Principal principal) {
    return principal == null
        ? null
        : object("id", principal.id(), "roles", principal.roles(), "tenant", principal.tenant());
  }

  private static Map<String, Object> alternative(Alternative alternative) {
    return object(
        "action", alternative.action(),
        "rejected_reason", alternative.rejectedReason(),
        "confidence", alternative.confidence());
  }

  private static @Nullable Map<String, Object> answer(@Nullable Answer answer) {
    return answer == null
        ? null
        : object(
            "approved", answer.approved(),
            "by", answer.by(),
            "verified", answer.verified(),
            "reason", answer.reason(),
            "choice", answer.choice());
  }

  private static Object arguments(String text) {
    try {
      return Json.parseObject(text);
    } catch (JsonException notAnObject) {
      return text;
    }
  }
}

package deliberate.internal.approval;

import deliberate.api.Approval;
import org.jspecify.annotations.Nullable;

/** Something done to approvals or the halt switch that the journal must show. */
public record OperatorEvent(
    String action,
    String actor,
    boolean verified,
    @Nullable String reason,
    @Nullable Approval approval) {

  /** The line's {@code decision_type}. */
  public String type() {
    return approval == null ? action : "approval_" + ApprovalJson.recorded(approval).get("state");
  }
}

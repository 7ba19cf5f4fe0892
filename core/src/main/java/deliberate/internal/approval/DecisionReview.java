package deliberate.internal.approval;

import deliberate.api.Approval;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.link.DecisionLink;
import org.jspecify.annotations.Nullable;

/**
 * What an approval asks when it is a decision's review, and not a tool's call.
 *
 * @param proposed the judge's choice
 */
public record DecisionReview(String decisionId, String proposed) {
  /** Null for any other approval. */
  public static @Nullable DecisionReview of(Approval approval) {
    Approval.Request request = approval.request();
    if (!request.tool().equals(DecisionLink.REVIEW_TOOL) || request.choices().isEmpty()) {
      return null;
    }
    try {
      Object shown = Json.parse(request.arguments());
      return Json.at(shown, "decision_id") instanceof String id
              && Json.at(shown, "proposed") instanceof String proposed
          ? new DecisionReview(id, proposed)
          : null;
    } catch (JsonException notAReview) {
      return null;
    }
  }
}

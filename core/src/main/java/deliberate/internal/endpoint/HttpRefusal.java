package deliberate.internal.endpoint;

import deliberate.api.Refusal;
import deliberate.internal.json.Json;

/** The answer to a request that is not passed on; the body is JSON. */
public record HttpRefusal(int status, String body) {
  public static HttpRefusal of(Refusal refusal) {
    return switch (refusal.kind()) {
      case DENIED -> of(403, "denied", refusal);
      case APPROVAL_REQUIRED -> of(409, "approval_required", refusal);
      case DELIBERATION_REQUIRED -> of(428, "deliberation_required", refusal);
    };
  }

  public static HttpRefusal of(UnreadableRequestException cause) {
    return of(400, "bad_request", "The request was not passed on: " + cause.getMessage());
  }

  public static HttpRefusal of(int status, String error, String message) {
    return new HttpRefusal(status, Json.write(Json.object("error", error, "message", message)));
  }

  private static HttpRefusal of(int status, String error, Refusal refusal) {
    Object body =
        Json.object(
            "error", error,
            "message", refusal.message(),
            "tool", refusal.tool(),
            "rule", refusal.rule(),
            "approval_id", refusal.approvalId());
    return new HttpRefusal(status, Json.write(body));
  }
}

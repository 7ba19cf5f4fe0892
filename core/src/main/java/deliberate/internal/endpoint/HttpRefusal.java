package deliberate.internal.endpoint;

import deliberate.api.Refusal;
import deliberate.internal.json.JsonWriter;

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
    return new HttpRefusal(status, begin(error, message).end().toString());
  }

  private static HttpRefusal of(int status, String error, Refusal refusal) {
    return new HttpRefusal(
        status,
        begin(error, refusal.message())
            .field("tool", refusal.tool())
            .field("rule", refusal.rule())
            .field("approval_id", refusal.approvalId())
            .end()
            .toString());
  }

  private static JsonWriter begin(String error, String message) {
    return new JsonWriter().begin().field("error", error).field("message", message);
  }
}

package deliberate.internal.approval;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Principal;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.text.CallName;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a webhook is told of an approval: JSON for programs, and a text for chat. */
final class ApprovalWebhookBody {
  private static final int MAX_SHOWN = 500;
  private static final int MAX_ARGUMENTS = 16_000;

  private ApprovalWebhookBody() {}

  /**
   * The body of one event.
   *
   * @param outcome the {@code outcome_status} of an executed call
   */
  static String of(
      String type,
      Approval approval,
      HoldOrigin origin,
      String link,
      @Nullable String outcome,
      Instant now) {
    return new JsonWriter()
        .begin()
        .field("type", "approval." + type)
        .field("timestamp", now.toString())
        .field("labels", origin.labels())
        .field("link", link)
        .field("data", data(approval, outcome))
        .field("text", text(type, approval, origin, link, outcome))
        .field("mrkdwn", false)
        .field("unfurl_links", false)
        .field("unfurl_media", false)
        .end()
        .toString();
  }

  static Map<String, Object> data(Approval approval, @Nullable String outcome) {
    Map<String, Object> data = ApprovalJson.of(approval);
    if (approval.request().arguments().length() > MAX_ARGUMENTS) {
      data.remove("arguments");
    }
    if (outcome != null) {
      data.put("outcome_status", outcome);
    }
    return data;
  }

  private static String text(
      String type, Approval approval, HoldOrigin origin, String link, @Nullable String outcome) {
    Approval.Request request = approval.request();
    Answer answer = approval.answer();
    Principal principal = request.principal();
    StringBuilder text = new StringBuilder(headline(type, approval));
    if (approval.repeat()) {
      text.append(" (a repeat of a call that has already run)");
    }
    line(text, "Service", origin.service());
    line(text, "Arguments", request.arguments());
    line(text, "For", principal == null ? null : principal.id());
    line(text, "Conversation", request.conversation());
    line(text, "Held because", request.hold().reason());
    line(text, "The agent says", request.reasoning());
    line(text, "Assignee", request.hold().assignee());
    line(text, "Answered by", answer == null ? null : answer.by());
    line(text, "Their choice", answer == null ? null : answer.choice());
    line(text, "Their reason", answer == null ? null : answer.reason());
    line(text, "Outcome", outcome);
    line(text, "Approval", approval.id());
    line(text, "Open", link);
    return text.toString();
  }

  private static String headline(String type, Approval approval) {
    String word = approval.state() == Approval.State.VOIDED ? "voided" : type;
    return "Call " + word + ": " + escaped(CallName.of(approval));
  }

  private static void line(StringBuilder text, String label, @Nullable String value) {
    if (value == null || value.isEmpty()) {
      return;
    }
    String shown =
        value.codePointCount(0, value.length()) <= MAX_SHOWN
            ? value
            : value.substring(0, value.offsetByCodePoints(0, MAX_SHOWN)) + "… (cut short)";
    text.append('\n').append(label).append(": ").append(escaped(shown));
  }

  /** Slack reads mentions and links between angle brackets, even with formatting off. */
  private static String escaped(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", " ")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }
}

package deliberate.internal.slack;

import static deliberate.internal.json.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Approval.State;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.approval.ApprovalProgress;
import deliberate.internal.approval.HoldOrigin;
import deliberate.internal.text.CallName;
import deliberate.internal.text.VisibleText;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What Slack shows. Text from models and users stands only in the text elements of rich text
 * blocks, in which Slack reads no formatting, mention or link.
 *
 * @param summary for notifications
 */
public record SlackMessage(String summary, List<Object> blocks) {
  public static final String APPROVE = "approve";
  public static final String REJECT = "reject";

  /**
   * Bytes of JSON. Slack refuses blocks of about 12,000 characters in all, and sends the message
   * back with each click, several times as long, in a form that the console must take.
   */
  private static final int ARGUMENTS = 2_500;

  private static final int REASONS = 900;
  private static final int SENTENCE = 400;
  private static final int NAME = 120;
  private static final String CUT = "… (cut short)";

  /** Whether the message shows all that a yes would run. If not, Slack cannot give one. */
  public static boolean showsWhole(Approval approval) {
    Approval.Request request = approval.request();
    return fits(request.tool(), NAME) && fits(request.arguments(), ARGUMENTS);
  }

  /** {@code mayBeCopy} if an earlier post for this approval may have appeared. */
  static SlackMessage of(
      Approval approval,
      ApprovalProgress progress,
      HoldOrigin origin,
      String link,
      boolean mayBeCopy) {
    Approval.Request request = approval.request();
    Answer answer = approval.answer();
    boolean pending = approval.state() == State.PENDING;
    String standing = standing(approval, progress);

    List<Object> top = new ArrayList<>();
    fact(top, standing, request.tool(), NAME);
    fact(top, "Service", origin.service(), NAME);
    fact(top, "Task", request.task(), SENTENCE);
    fact(top, "For", ApprovalMessages.who(request.principal()), NAME);
    fact(top, "Held because", request.hold().reason(), SENTENCE);
    fact(top, "Rule", request.hold().rule(), NAME);
    fact(top, "Assigned to", request.hold().assignee(), NAME);
    top.add(
        object(
            "type",
            "rich_text_preformatted",
            "elements",
            List.of(text(clip(request.arguments(), ARGUMENTS)))));
    fact(top, "The model says", request.reasoning(), REASONS);
    fact(top, "It ruled out", ruledOut(request), SENTENCE);
    if (answer != null) {
      fact(top, answer.approved() ? "Approved by" : "Rejected by", approver(answer), NAME);
      fact(top, "Their choice", answer.choice(), NAME);
      fact(top, "Their reason", answer.reason(), SENTENCE);
    } else if (pending) {
      fact(top, "To choose in the console", String.join(", ", request.choices()), SENTENCE);
    }
    if (approval.repeat()) {
      top.add(section(text("This is a repeat: the same call was approved and run before.")));
    }
    if (pending && !showsWhole(approval)) {
      top.add(section(text("The call is too long to show. Read and approve it in the console.")));
    }
    if (pending && mayBeCopy) {
      top.add(section(text("Slack did not confirm an earlier post, so this may be here twice.")));
    }
    Instant expires = approval.expires().truncatedTo(ChronoUnit.SECONDS);
    top.add(
        section(
            object("type", "link", "url", link, "text", "Open in the console"),
            text(" · " + approval.id() + (pending ? " · expires " + expires : ""))));

    List<Object> blocks = new ArrayList<>(List.of(object("type", "rich_text", "elements", top)));
    if (pending) {
      blocks.add(buttons(approval));
    }
    String service = origin.service() == null ? "" : " in " + clip(origin.service(), NAME);
    return new SlackMessage(standing + ": " + CallName.of(approval) + service, blocks);
  }

  static SlackMessage note(String note) {
    String shown = clip(note, REASONS);
    return new SlackMessage(
        shown, List.of(object("type", "rich_text", "elements", List.of(section(text(shown))))));
  }

  /** Slack reads mentions and links between angle brackets in a summary. */
  Map<String, Object> arguments() {
    String escaped = summary.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    return object("text", escaped, "blocks", blocks, "parse", "none");
  }

  private static String standing(Approval approval, ApprovalProgress progress) {
    return switch (approval.state()) {
      case PENDING -> "Waiting for approval";
      case APPROVED -> "Approved";
      case USED -> "Approved and started";
      case REJECTED -> "Rejected";
      case EXPIRED -> "Expired";
      case VOIDED -> "Voided" + ApprovalMessages.voidedBy(progress.cause());
    };
  }

  private static String approver(Answer answer) {
    return (answer.verified() ? "" : "(unverified) ") + answer.by();
  }

  private static String ruledOut(Approval.Request request) {
    return request.alternatives().stream()
        .map(
            one -> one.action() + (one.rejectedReason() == null ? "" : ": " + one.rejectedReason()))
        .collect(joining("; "));
  }

  private static Object buttons(Approval approval) {
    Object reject = button(REJECT, "Reject", "danger", approval);
    return object(
        "type",
        "actions",
        "elements",
        showsWhole(approval)
            ? List.of(button(APPROVE, "Approve", "primary", approval), reject)
            : List.of(reject));
  }

  private static Object button(String action, String label, String style, Approval approval) {
    return object(
        "type",
        "button",
        "action_id",
        action,
        "value",
        approval.id(),
        "style",
        style,
        "text",
        object("type", "plain_text", "text", label));
  }

  /** The label is bold and the value is one line, so that no value can pass for another fact. */
  private static void fact(List<Object> into, String label, @Nullable String value, int room) {
    if (value != null && !value.isBlank()) {
      Object bold = object("type", "text", "text", label + ": ", "style", object("bold", true));
      into.add(section(bold, text(clip(value, room))));
    }
  }

  private static Object section(Object... elements) {
    return object("type", "rich_text_section", "elements", List.of(elements));
  }

  /** Slack refuses an empty one. */
  private static Object text(String text) {
    return object("type", "text", "text", text.isEmpty() ? " " : text);
  }

  private static boolean fits(String text, int room) {
    return text.length() <= room && start(text, room).equals(VisibleText.line(text));
  }

  private static String clip(String text, int room) {
    return start(text, room) + (fits(text, room) ? "" : CUT);
  }

  /** As much of the text, on one line, as takes this many bytes in JSON. */
  private static String start(String text, int room) {
    String line = VisibleText.line(text.substring(0, Math.min(text.length(), room)));
    int end = 0;
    for (int used = 0; end < line.length(); ) {
      String next = Character.toString(line.codePointAt(end));
      used += next.equals("\"") || next.equals("\\") ? 2 : next.getBytes(UTF_8).length;
      if (used > room) {
        break;
      }
      end += next.length();
    }
    return line.substring(0, end);
  }
}

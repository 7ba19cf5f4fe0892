package deliberate.internal.slack;

import java.time.Duration;
import java.util.Set;

/** A call of Slack's API failed. The message names the cause and, where it is known, the fix. */
public final class SlackException extends Exception {
  /** Slack says that part of the work may have been done before one of these. */
  private static final Set<String> MIDWAY = Set.of("fatal_error", "internal_error");

  private static final Set<String> UNCHANGEABLE =
      Set.of(
          "message_not_found",
          "cant_update_message",
          "edit_window_closed",
          "channel_not_found",
          "is_inactive");

  /** Whether Slack may have done what was asked all the same. */
  final boolean mayHaveWorked;

  /** Whether a message that was to be updated never can be. */
  final boolean isUnchangeable;

  /** How long Slack wants no call of this method; it may be zero. */
  final Duration pause;

  private SlackException(
      String message, boolean mayHaveWorked, boolean isUnchangeable, Duration pause) {
    super(message);
    this.mayHaveWorked = mayHaveWorked;
    this.isUnchangeable = isUnchangeable;
    this.pause = pause;
  }

  static SlackException unanswered(String method, String cause, boolean mayHaveWorked) {
    return new SlackException(method + " gave " + cause, mayHaveWorked, false, Duration.ZERO);
  }

  static SlackException limited(String method, Duration pause) {
    return new SlackException(method + " is over Slack's rate limit", false, false, pause);
  }

  static SlackException refused(String method, String error) {
    String fix =
        switch (error) {
          case "invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive" ->
              "; check approvals.slack.token";
          case "channel_not_found", "not_in_channel", "is_archived" ->
              "; check approvals.slack.channels, and invite the app to the channel";
          case "missing_scope" -> "; give the app the scopes in its manifest, and reinstall it";
          default -> "";
        };
    return new SlackException(
        method + " answered " + error + fix,
        MIDWAY.contains(error),
        UNCHANGEABLE.contains(error),
        Duration.ZERO);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}

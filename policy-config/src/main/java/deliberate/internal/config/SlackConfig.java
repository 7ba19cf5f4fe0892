package deliberate.internal.config;

import deliberate.internal.yaml.YamlNode;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@code approvals.slack:} section.
 *
 * @param signingSecret only a console needs it
 * @param channels by assignee, in lower case and without an {@code @}
 * @param users the name of a console's user, by Slack's member id
 * @param apiUrl with no slash at the end
 */
public record SlackConfig(
    String token,
    @Nullable String signingSecret,
    Map<String, String> channels,
    Map<String, String> users,
    String apiUrl) {
  private static final String DEFAULT = "default";

  /** Where the calls of this assignee are posted; null if nowhere. */
  public @Nullable String channelFor(@Nullable String assignee) {
    String own = assignee == null ? null : channels.get(bare(assignee));
    return own == null ? channels.get(DEFAULT) : own;
  }

  @Override
  public String toString() {
    return "SlackConfig[" + channels + "]";
  }

  static @Nullable SlackConfig read(YamlNode section) {
    if (section.entries().isEmpty()) {
      return null;
    }
    YamlNode slack = section.withKeys("token", "signing_secret", "channels", "users", "api_url");
    String token = secret(slack.require("token", "${SLACK_BOT_TOKEN}"));
    return new SlackConfig(
        Objects.requireNonNullElse(token, ""),
        secret(slack.get("signing_secret")),
        channels(slack.require("channels", "{finance: C0123456789, default: \"#approvals\"}")),
        users(slack.get("users")),
        Objects.requireNonNullElse(
            ApprovalsConfig.baseUrl(slack.get("api_url")), "https://slack.com/api"));
  }

  /** A secret that is read from a file often ends in a line end. The problem never quotes it. */
  private static @Nullable String secret(YamlNode key) {
    String text = key.text();
    if (text != null && !text.strip().matches("\\p{Graph}+")) {
      key.problem(key.name() + " has a space or an unusual character in it; copy it again");
    }
    return text == null ? null : text.strip();
  }

  private static Map<String, String> channels(YamlNode section) {
    Map<String, String> channels = new HashMap<>();
    section
        .entries()
        .forEach(
            (assignee, value) -> {
              if (!value.isPresent() || value.written().isEmpty()) {
                value.problem(
                    value.name() + " has no channel; put a name in quotes, as in \"#approvals\"");
                return;
              }
              String channel =
                  value.matching(
                      "\\s*#?[^\\s#@/:]{1,80}\\s*", "a channel's id or name, such as C0123456789");
              if (channel != null && channels.put(bare(assignee), channel.strip()) != null) {
                value.problem(YamlNode.quote(assignee) + " already has a channel; keep one");
              }
            });
    if (section.isPresent() && section.entries().isEmpty()) {
      section.problem("\"channels\" is empty; write {default: \"#approvals\"}");
    }
    return Map.copyOf(channels);
  }

  private static Map<String, String> users(YamlNode section) {
    Map<String, String> users = new HashMap<>();
    section
        .entries()
        .forEach(
            (typed, name) -> {
              String id = typed.strip().toUpperCase(Locale.ROOT);
              if (!id.matches("[UW][A-Z\\d]{2,}")) {
                name.problem(
                    YamlNode.quote(typed) + " is not a Slack member id; write U0123456789: alice");
              } else if (users.put(id, name.text("").strip()) != null) {
                name.problem(YamlNode.quote(typed) + " is listed twice; keep one");
              }
            });
    return Map.copyOf(users);
  }

  private static String bare(String assignee) {
    return assignee.strip().replaceFirst("^@", "").toLowerCase(Locale.ROOT);
  }
}

package deliberate.internal.console;

import deliberate.internal.config.Config;
import deliberate.internal.config.ConsoleConfig.User;
import deliberate.internal.console.oidc.SingleSignOn;
import deliberate.internal.slack.SlackApp;
import deliberate.internal.slack.SlackException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Which of the console's users a member of Slack is. Names that members choose never count. */
record SlackMembers(SlackApp slack, Supplier<Config> config, @Nullable SingleSignOn singleSignOn) {
  /** The user, with the member's id as one more alias; null if the member is none of them. */
  @Nullable User find(String member) throws SlackException {
    String mapped = slack.config().users().get(member);
    String name = mapped == null ? slack.api().confirmedEmail(member) : mapped;
    User user = name == null ? null : named(name);
    if (user == null) {
      return null;
    }
    List<String> aliases = new ArrayList<>(user.aliases());
    aliases.add(member);
    return new User(user.name(), user.tokenSha256(), user.role(), user.groups(), aliases);
  }

  /** For a member whom {@link #find} does not know. */
  String advice(String member, String approvalId) {
    String mapping = "ask its owner to add " + member + " to approvals.slack.users";
    return singleSignOn == null
        ? "the console does not know you; " + mapping + ", and you to console.users"
        : "the console does not know you yet; sign in at %s and click again, or if you have, %s"
            .formatted(config.get().approvals().link(approvalId), mapping);
  }

  /** An alias that several users share names nobody. */
  private @Nullable User named(String name) {
    List<User> users = config.get().console().users();
    List<User> found = users.stream().filter(user -> user.name().equalsIgnoreCase(name)).toList();
    if (found.isEmpty()) {
      found =
          users.stream()
              .filter(user -> user.aliases().stream().anyMatch(name::equalsIgnoreCase))
              .toList();
    }
    if (found.isEmpty() && singleSignOn != null) {
      return singleSignOn.signedInAs(name);
    }
    return found.size() == 1 ? found.get(0) : null;
  }
}

package deliberate.internal.console.http;

import deliberate.internal.config.ConsoleConfig;
import deliberate.internal.config.ConsoleConfig.Role;
import deliberate.internal.config.ConsoleConfig.User;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who may sign in, and who has. Sessions end with the process, so a removed user's end too. */
public final class SignInSessions {
  static final Duration LIFE = Duration.ofHours(12);
  private static final int MAX_PER_USER = 20;

  private final List<User> users;
  private final @Nullable String localToken;
  private final Clock clock;

  /** By the hash of the cookie, oldest first. */
  private final Map<String, Session> open = new LinkedHashMap<>();

  /** A signed-in browser; {@code csrf} is the secret that its forms carry. */
  record Session(User user, String csrf, Instant ends) {}

  /** With no users listed, whoever started the console is its one approver. */
  public SignInSessions(ConsoleConfig config, Clock clock) {
    this.clock = clock;
    localToken = config.users().isEmpty() ? SignInTokens.next() : null;
    String login = System.getProperty("user.name");
    users =
        localToken == null
            ? config.users()
            : List.of(
                new User(
                    login, SignInTokens.hash(localToken), Role.APPROVER, List.of(), List.of()));
  }

  public @Nullable String localToken() {
    return localToken;
  }

  @Nullable User owner(String token) {
    String hash = SignInTokens.hash(token.strip());
    return users.stream()
        .filter(user -> !token.isBlank() && SignInTokens.same(user.tokenSha256(), hash))
        .findFirst()
        .orElse(null);
  }

  /** Returns the cookie's value. */
  synchronized String begin(User user) {
    List<Session> own = open.values().stream().filter(each -> each.user().equals(user)).toList();
    if (own.size() >= MAX_PER_USER) {
      open.values().remove(own.get(0));
    }
    String cookie = SignInTokens.next();
    open.put(
        SignInTokens.hash(cookie),
        new Session(user, SignInTokens.next(), clock.instant().plus(LIFE)));
    return cookie;
  }

  synchronized @Nullable Session find(String cookie) {
    Session session = open.get(SignInTokens.hash(cookie));
    return session != null && clock.instant().isBefore(session.ends()) ? session : null;
  }

  synchronized void end(String cookie) {
    open.remove(SignInTokens.hash(cookie));
  }
}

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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Who may sign in, and who has. A session ends when its user or their token is removed. */
public final class SignInSessions {
  static final Duration LIFE = Duration.ofHours(12);
  private static final int MAX_PER_USER = 20;

  private final Supplier<ConsoleConfig> config;
  private final @Nullable String localToken;
  private final Clock clock;

  /** By the hash of the cookie, oldest first. */
  private final Map<String, Session> open = new LinkedHashMap<>();

  /** A signed-in browser; {@code csrf} is the secret that its forms carry. */
  record Session(User user, String csrf, Instant ends) {}

  /** With no users listed, whoever started the console is its one approver. */
  public SignInSessions(Supplier<ConsoleConfig> config, Clock clock) {
    this.config = config;
    this.clock = clock;
    localToken = config.get().users().isEmpty() ? SignInTokens.next() : null;
  }

  private List<User> users() {
    List<User> listed = config.get().users();
    String login = System.getProperty("user.name");
    return localToken == null || !listed.isEmpty()
        ? listed
        : List.of(
            new User(login, SignInTokens.hash(localToken), Role.APPROVER, List.of(), List.of()));
  }

  public @Nullable String localToken() {
    return localToken;
  }

  @Nullable User owner(String token) {
    String hash = SignInTokens.hash(token.strip());
    return users().stream()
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
    if (session == null || !clock.instant().isBefore(session.ends())) {
      return null;
    }
    // With the role and groups that the user has now.
    return users().stream()
        .filter(user -> user.name().equals(session.user().name()))
        .filter(user -> user.tokenSha256().equals(session.user().tokenSha256()))
        .map(user -> new Session(user, session.csrf(), session.ends()))
        .findFirst()
        .orElse(null);
  }

  synchronized void end(String cookie) {
    open.remove(SignInTokens.hash(cookie));
  }
}

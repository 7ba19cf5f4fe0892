package deliberate.internal.console.http;

import deliberate.internal.config.ConsoleConfig;
import deliberate.internal.config.ConsoleConfig.Role;
import deliberate.internal.config.ConsoleConfig.User;
import deliberate.internal.console.oidc.SingleSignOn;
import deliberate.internal.session.SessionStore;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Who may sign in, and who has. A session ends when its user or their token is removed. */
public final class SignInSessions {
  public static final Duration LIFE = Duration.ofHours(12);
  private static final String BY_TOKEN = "token ";

  private final Supplier<ConsoleConfig> config;
  private final SessionStore store;
  private final @Nullable SingleSignOn singleSignOn;
  private final @Nullable String localToken;

  /** With no users and no provider, whoever started the console is its one approver. */
  public SignInSessions(
      Supplier<ConsoleConfig> config, SessionStore store, @Nullable SingleSignOn singleSignOn) {
    this.config = config;
    this.store = store;
    this.singleSignOn = singleSignOn;
    boolean local = config.get().users().isEmpty() && singleSignOn == null;
    localToken = local ? SignInTokens.next() : null;
  }

  public @Nullable String localToken() {
    return localToken;
  }

  public boolean hasProvider() {
    return singleSignOn != null;
  }

  public boolean takesTokens() {
    return !users().isEmpty();
  }

  @Nullable User owner(String token) {
    String hash = SignInTokens.hash(token.strip());
    return users().stream()
        .filter(user -> !token.isBlank() && SignInTokens.same(user.tokenSha256(), hash))
        .findFirst()
        .orElse(null);
  }

  /** Begins the session of someone who gave their token, and returns its cookie. */
  public String begin(User user) {
    return store.begin(
        BY_TOKEN + user.name(), store.clock().instant().plus(LIFE), place -> proof(user, place));
  }

  /**
   * Whose session it is, with the role and groups that they have now.
   *
   * @param afresh whether to ask their provider even if it was asked a moment ago
   */
  @Nullable User find(String cookie, boolean afresh) {
    SessionStore.Entry entry = store.find(cookie);
    if (entry == null) {
      return null;
    }
    if (!entry.content().startsWith(BY_TOKEN)) {
      return singleSignOn == null ? null : singleSignOn.user(entry, afresh);
    }
    return users().stream()
        .filter(user -> !user.tokenSha256().isEmpty())
        .filter(user -> SignInTokens.same(proof(user, entry.place()), entry.content()))
        .findFirst()
        .orElse(null);
  }

  void end(String cookie) {
    store.end(cookie);
  }

  private List<User> users() {
    List<User> listed = config.get().users();
    if (localToken == null || !listed.isEmpty()) {
      return listed;
    }
    String login = System.getProperty("user.name");
    return List.of(
        new User(login, SignInTokens.hash(localToken), Role.APPROVER, List.of(), List.of()));
  }

  /** It needs no store key, which a console that only answers approvals may lack. */
  private static String proof(User user, String place) {
    return BY_TOKEN + SignInTokens.hash(place + " " + user.tokenSha256() + " " + user.name());
  }
}

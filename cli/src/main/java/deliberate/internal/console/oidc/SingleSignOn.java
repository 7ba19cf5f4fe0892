package deliberate.internal.console.oidc;

import deliberate.internal.config.ConsoleConfig.User;
import deliberate.internal.config.OidcConfig;
import deliberate.internal.notice.Notices;
import deliberate.internal.session.SessionStore;
import deliberate.internal.session.SessionStore.Entry;
import deliberate.internal.store.StoredFields;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sessions that last only while the provider goes on vouching for their users. */
public final class SingleSignOn {
  public static final String CALLBACK = "/signin/callback";

  /** Longer than a check can take. After it, a replica that died in one no longer holds it up. */
  private static final Duration TURN = Duration.ofSeconds(90);

  private static final Duration WAIT_FOR_TURN = Duration.ofSeconds(20);
  private static final Duration PAUSE = Duration.ofMillis(50);

  /** Half of the console's threads, so that a provider that hangs leaves room to halt by token. */
  private final Semaphore threads = new Semaphore(16);

  private final OidcConfig config;
  private final OidcProvider provider;
  private final SessionStore sessions;
  private final Notices notices;

  /** The console's {@code url} has no slash at the end. */
  public SingleSignOn(OidcConfig config, String url, SessionStore sessions, Notices notices) {
    this.config = config;
    this.sessions = sessions;
    this.notices = notices;
    provider = new OidcProvider(config, URI.create(url + CALLBACK));
  }

  /** Where to send the browser. */
  public URI address(SignInAttempt attempt) {
    return withThread(() -> provider.address(attempt));
  }

  /** Signs in whoever came back with this code, and returns their session's cookie. */
  public String begin(SignInAttempt attempt, String code, Duration life) {
    OidcProvider.SignedIn person = withThread(() -> provider.finish(attempt, code));
    ProviderAccount account = person.account();
    if (userOf(account) == null) {
      throw ProviderException.refused(inNoGroup(account));
    }
    Instant ends = now().plus(life);
    if (person.tokens().refresh() == null) {
      ends = person.tokens().expires().isBefore(ends) ? person.tokens().expires() : ends;
      notices.warnOnce(
          "oidc refresh",
          "the provider gave no refresh token, so a session ends with its ID token"
              + (account.groupsInUserInfo() ? "" : ", and a removed group counts until then")
              + "; allow this client the refresh_token grant and the offline_access scope");
    }
    var session = new ProviderSession(account, person.tokens(), now(), Instant.EPOCH);
    return sessions.begin(owner(account.name()), ends, place -> seal(place, session));
  }

  /**
   * Who has this session, or null if it is not the provider's or has ended.
   *
   * @param afresh whether to ask the provider even if it was asked a moment ago
   * @throws ProviderException if the provider must be asked and does not answer
   */
  public @Nullable User user(Entry entry, boolean afresh) {
    ProviderSession session = open(entry);
    if (session != null && (afresh || isDue(session))) {
      session = withThread(() -> checkInTurn(entry.place(), afresh));
    }
    return session == null ? null : userOf(session.account());
  }

  /**
   * What the provider says now of the person who has this name. Null if they have no session, since
   * only a session's tokens let the console ask.
   *
   * @throws ProviderException if the provider does not answer
   */
  public @Nullable User signedInAs(String name) {
    for (Entry entry : sessions.of(owner(name))) {
      User user = user(entry, true);
      if (user != null) {
        return user;
      }
    }
    return null;
  }

  private static String owner(String name) {
    return "oidc " + name.toLowerCase(Locale.ROOT);
  }

  /** Requests take turns, on all replicas, since a provider may take a refresh token only once. */
  private @Nullable ProviderSession checkInTurn(String place, boolean afresh) {
    Instant giveUp = now().plus(WAIT_FOR_TURN);
    while (now().isBefore(giveUp)) {
      Entry entry = sessions.at(place);
      ProviderSession session = entry == null ? null : open(entry);
      if (entry == null || session == null || !(afresh || isDue(session))) {
        return session;
      }
      Entry turn =
          now().isBefore(session.busyUntil())
              ? null
              : replace(entry, session.withBusyUntil(now().plus(TURN)));
      if (turn != null) {
        return check(turn, session);
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
    throw ProviderException.unavailable("another request is still waiting for the provider");
  }

  private @Nullable ProviderSession check(Entry turn, ProviderSession session) {
    AtomicReference<ProviderTokens> renewed = new AtomicReference<>();
    ProviderAccount account = session.account();
    Instant checked = session.checked();
    ProviderSession next;
    try {
      account = provider.recheck(account, session.tokens(), renewed::set);
      checked = now();
      if (userOf(account) == null) {
        throw ProviderException.refused(inNoGroup(account));
      }
    } catch (ProviderException e) {
      if (!e.isRefusal()) {
        notices.warnOnce("oidc " + e.getMessage(), e.getMessage());
        throw e;
      }
      notices.say(account.name() + " is signed out: " + e.getMessage());
      sessions.endAt(turn.place());
      return null;
    } finally {
      // This gives up the turn. It changes nothing if the session has ended.
      ProviderTokens tokens = renewed.get();
      tokens = tokens == null ? session.tokens() : tokens;
      next = new ProviderSession(account, tokens, checked, Instant.EPOCH);
      replace(turn, next);
    }
    return next;
  }

  /** A check that lies in the future was made by a replica whose clock is ahead. */
  private boolean isDue(ProviderSession session) {
    return Duration.between(session.checked(), now()).abs().compareTo(config.recheck()) >= 0;
  }

  private <T extends @Nullable Object> T withThread(Supplier<T> work) {
    if (!threads.tryAcquire()) {
      throw ProviderException.unavailable("too many requests are waiting for the provider");
    }
    try {
      return work.get();
    } finally {
      threads.release();
    }
  }

  private @Nullable User userOf(ProviderAccount account) {
    return config.user(account.name(), account.aliases(), account.groups());
  }

  private String inNoGroup(ProviderAccount account) {
    List<String> some = account.groups().stream().limit(20).toList();
    return "%s is in none of console.oidc.groups; the provider's \"%s\" claim lists %s"
        .formatted(
            account.name(),
            config.groupsClaim(),
            some.isEmpty() ? "nothing" : String.join(", ", some));
  }

  private @Nullable Entry replace(Entry seen, ProviderSession session) {
    return sessions.replace(seen, seal(seen.place(), session));
  }

  private String seal(String place, ProviderSession session) {
    return sessions.seal(purpose(place), session.document());
  }

  private @Nullable ProviderSession open(Entry entry) {
    StoredFields fields = sessions.open(purpose(entry.place()), entry.content());
    return fields == null ? null : ProviderSession.read(fields);
  }

  /** So that a session means nothing to a console that has another provider or client. */
  private String purpose(String place) {
    return place + " " + config.issuer() + " " + config.clientId();
  }

  private Instant now() {
    return sessions.clock().instant();
  }
}

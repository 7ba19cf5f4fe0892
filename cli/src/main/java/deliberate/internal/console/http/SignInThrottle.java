package deliberate.internal.console.http;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Slows the guessing of tokens: each client may try only so many wrong ones in a minute. */
public final class SignInThrottle {
  public static final Duration WINDOW = Duration.ofMinutes(1);
  private static final int MAX_WRONG = 10;
  private static final int MAX_CLIENTS = 10_000;

  private final InstantSource clock;

  /** Oldest first. */
  private final Map<String, Misses> byClient = new LinkedHashMap<>();

  /** Each token counts once, so a script that repeats a withdrawn one keeps nobody out. */
  private record Misses(Instant since, Set<String> hashes) {}

  public SignInThrottle(InstantSource clock) {
    this.clock = clock;
  }

  /** Gives the token's owner, or null. Once a client is over the limit, no token is looked at. */
  synchronized <T> @Nullable T check(
      String client, String token, Function<String, @Nullable T> owner) {
    Instant now = clock.instant();
    Misses misses = byClient.get(client);
    if (misses != null && Duration.between(misses.since(), now).abs().compareTo(WINDOW) >= 0) {
      byClient.remove(client);
    } else if (misses != null && misses.hashes().size() >= MAX_WRONG) {
      throw new ErrorPageException(
          429, "Too many wrong tokens", "Wait a minute, then try again. Nothing changed.");
    }
    T found = owner.apply(token);
    if (found == null) {
      byClient
          .computeIfAbsent(client, first -> new Misses(now, new HashSet<>()))
          .hashes()
          .add(SignInTokens.hash(token));
      if (byClient.size() > MAX_CLIENTS) {
        byClient.remove(byClient.keySet().iterator().next());
      }
    }
    return found;
  }
}

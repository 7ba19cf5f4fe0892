package deliberate.internal.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a person typed in a form that was not taken, as when they had been signed out. A cookie
 * keeps it through any way of signing in. It only fills the form in again, and is never acted on.
 *
 * @param id the element that holds the form, as the fragment of its field {@code back} names it
 * @param action the last segment of the path that it was sent to
 */
public record UnsentForm(String id, String action, List<String> values) {
  static final UnsentForm NONE = new UnsentForm("", "", List.of());

  /** The reason is last, since it is what a cut to a cookie's size shortens. */
  private static final List<String> FIELDS =
      List.of("choice", "service", "tool", "principal", "reason");

  private static final int MAX_BYTES = 2_900;
  private static final Duration LIFE = Duration.ofMinutes(30);

  public boolean exists() {
    return !id.isEmpty();
  }

  public String field(String name) {
    return exists() ? values.get(FIELDS.indexOf(name)) : "";
  }

  /** Keeps the form of a request that has failed. */
  public static void keep(ConsoleExchange exchange, RequestFilter filter) {
    String back = exchange.ownPath("back");
    if (!exchange.isChange() || back == null || !back.contains("#")) {
      return;
    }
    Stream<String> place = Stream.of(after('#', back), after('/', exchange.rawPath()));
    List<String> parts = Stream.concat(place, FIELDS.stream().map(exchange::field)).toList();
    byte[] bytes = String.join("\0", parts).getBytes(UTF_8);
    byte[] kept = Arrays.copyOf(bytes, Math.min(bytes.length, MAX_BYTES));
    String value = Base64.getUrlEncoder().withoutPadding().encodeToString(kept);
    filter.setCookie(exchange, cookieName(filter), value, "/", LIFE);
  }

  /** Offers what was kept to the page, or drops it if this request sends that form again. */
  public static void restore(ConsoleExchange exchange, RequestFilter filter) {
    UnsentForm kept = parse(exchange.cookie(cookieName(filter)));
    exchange.restore(kept);
    if (kept.exists() && exchange.isChange() && exchange.field("back").endsWith("#" + kept.id)) {
      filter.setCookie(exchange, cookieName(filter), "", "/", Duration.ZERO);
    }
  }

  private static UnsentForm parse(String cookie) {
    try {
      int count = FIELDS.size() + 2;
      List<String> parts =
          List.of(new String(Base64.getUrlDecoder().decode(cookie), UTF_8).split("\0", count));
      return parts.size() < count
          ? NONE
          : new UnsentForm(parts.get(0), parts.get(1), parts.subList(2, count));
    } catch (IllegalArgumentException notBase64) {
      return NONE;
    }
  }

  private static String after(char mark, String text) {
    return text.substring(text.lastIndexOf(mark) + 1);
  }

  private static String cookieName(RequestFilter filter) {
    return filter.cookieName() + "_unsent";
  }
}

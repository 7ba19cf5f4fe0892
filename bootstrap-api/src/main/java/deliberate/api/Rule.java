package deliberate.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A rule written in Java. It is asked beside the config's policy and the stricter verdict wins, so
 * code cannot loosen the config. A condition that throws denies the call, as do unreadable
 * arguments.
 */
public record Rule(Verdict verdict, Condition when) {
  public Rule {
    if (verdict instanceof Verdict.Allow || verdict.rule() == null) {
      throw new IllegalArgumentException("a rule in Java needs an id, and holds or denies");
    }
  }

  public static Rule deny(String id, String reason, Condition when) {
    return new Rule(new Verdict.Deny(id, reason), when);
  }

  public static Rule requireApproval(String id, String reason, Condition when) {
    return new Rule(new Verdict.Hold(id, reason, null), when);
  }

  /** Says whether a rule applies to a call. */
  @FunctionalInterface
  public interface Condition {
    boolean matches(Input call);
  }

  /**
   * The call being judged, unredacted.
   *
   * @param args maps, lists, strings, booleans, nulls, and numbers as {@code Long} or {@code
   *     BigDecimal}
   */
  public record Input(
      String tool,
      Map<String, @Nullable Object> args,
      @Nullable Principal principal,
      @Nullable String conversation) {}
}

package deliberate.internal.policy;

import deliberate.api.Verdict;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of verdict as configs and records name them, mildest first. */
public enum Effect {
  ALLOW,
  REQUIRE_APPROVAL,
  DENY;

  public static Effect of(Verdict verdict) {
    if (verdict instanceof Verdict.Allow) {
      return ALLOW;
    }
    return verdict instanceof Verdict.Hold ? REQUIRE_APPROVAL : DENY;
  }

  /** The stricter verdict, or the first if they are alike. */
  public static Verdict stricter(Verdict first, Verdict second) {
    return of(second).compareTo(of(first)) > 0 ? second : first;
  }

  /** {@code allow}, {@code require_approval} or {@code deny}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  Verdict verdict(@Nullable String rule, @Nullable String reason, @Nullable String assignee) {
    return switch (this) {
      case ALLOW -> new Verdict.Allow(rule, reason);
      case REQUIRE_APPROVAL -> new Verdict.Hold(rule, reason, assignee);
      case DENY -> new Verdict.Deny(rule, reason);
    };
  }
}

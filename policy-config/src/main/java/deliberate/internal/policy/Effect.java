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

  /** The stricter verdict, or the first if they are alike; see {@link #lacksAssignee}. */
  public static Verdict stricter(Verdict first, Verdict second) {
    if (second instanceof Verdict.Hold later && lacksAssignee(first)) {
      return withAssigneeOf(later, first);
    }
    return of(second).compareTo(of(first)) > 0 ? second : first;
  }

  /** Whether it is a pack's hold for anyone, which takes the assignee of another hold. */
  public static boolean lacksAssignee(Verdict verdict) {
    return verdict instanceof Verdict.Hold hold && hold.assignee() == null && Packs.isHold(hold);
  }

  static Verdict withAssigneeOf(Verdict.Hold lender, Verdict hold) {
    return lender.assignee() == null
        ? hold
        : new Verdict.Hold(hold.rule(), hold.reason(), lender.assignee());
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

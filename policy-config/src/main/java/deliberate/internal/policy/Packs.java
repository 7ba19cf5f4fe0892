package deliberate.internal.policy;

import static deliberate.internal.policy.Effect.DENY;
import static deliberate.internal.policy.Effect.REQUIRE_APPROVAL;
import static deliberate.internal.policy.Packs.Recommended.NO;
import static deliberate.internal.policy.Packs.Recommended.WITH_ALLOW;
import static deliberate.internal.policy.Packs.Recommended.YES;

import deliberate.api.Verdict;
import deliberate.internal.pack.CredentialRead;
import deliberate.internal.pack.DataLeak;
import deliberate.internal.pack.DestructiveInfra;
import deliberate.internal.pack.Pack;
import deliberate.internal.pack.PackOptions;
import deliberate.internal.pack.PathAllowlist;
import deliberate.internal.pack.ProductionWrite;
import deliberate.internal.pack.SelfProtection;
import deliberate.internal.pack.UntrustedOrigin;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The list of packs. */
public final class Packs {
  public static final String RECOMMENDED = "recommended";

  /** The options of every pack that reads commands. */
  private static final String USUAL = "unknown wrappers";

  /** Most severe first, which is their order in {@code recommended}. */
  public static final List<Entry> ALL =
      List.of(
          new Entry(
              "destructive-infra", DestructiveInfra::new, DENY, YES, USUAL + " commands files"),
          new Entry("self-protection", SelfProtection::new, DENY, YES, USUAL),
          new Entry(
              "credential-read", CredentialRead::new, REQUIRE_APPROVAL, YES, USUAL + " paths"),
          new Entry(
              "production-write",
              ProductionWrite::new,
              REQUIRE_APPROVAL,
              YES,
              USUAL + " production"),
          new Entry(
              "path-allowlist", PathAllowlist::new, REQUIRE_APPROVAL, WITH_ALLOW, USUAL + " allow"),
          new Entry(
              "untrusted-arguments",
              UntrustedOrigin::new,
              REQUIRE_APPROVAL,
              NO,
              "trusted allow strict"),
          new Entry("data-leak", DataLeak::new, REQUIRE_APPROVAL, NO, "allow strict"));

  /** Whether {@code recommended} includes a pack. */
  public enum Recommended {
    YES,
    NO,
    /** Only if the rule has {@code allow}. */
    WITH_ALLOW
  }

  /**
   * One pack.
   *
   * @param effect that of a match, unless the rule gives another
   * @param options the keys that its rule takes beside those of every rule, with spaces between
   */
  public record Entry(
      String name,
      Function<PackOptions, Pack> factory,
      Effect effect,
      Recommended recommended,
      String options) {}

  private Packs() {}

  /** Whether a verdict is a pack's hold. */
  public static boolean isHold(Verdict verdict) {
    return verdict instanceof Verdict.Hold
        && ALL.stream().anyMatch(pack -> pack.name().equals(verdict.rule()));
  }

  /** The pack of this name, or all that {@code recommended} may stand for. */
  public static List<Entry> named(String name) {
    List<Entry> named = new ArrayList<>();
    for (Entry entry : ALL) {
      if (name.equals(RECOMMENDED) ? entry.recommended() != NO : entry.name().equals(name)) {
        named.add(entry);
      }
    }
    return named;
  }
}

package deliberate.internal.livepolicy;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which of the newest versions apply to a service. Its own replaces the one for all. A shadow
 * stands in for the next version of its own scope, and so ends when that is published.
 */
public record VersionChoice(@Nullable PolicyVersion enforced, @Nullable PolicyVersion shadow) {
  /** The scopes that can bear on a service. */
  static List<PolicyVersion.Scope> scopesOf(@Nullable String service) {
    var all = new PolicyVersion.Scope(null, false);
    var own = new PolicyVersion.Scope(service, false);
    return Stream.of(all, all.shadow(), own, own.shadow()).distinct().toList();
  }

  public static VersionChoice of(
      @Nullable String service, Map<PolicyVersion.Scope, PolicyVersion> newest) {
    PolicyVersion shadow = null;
    for (var scope :
        List.of(new PolicyVersion.Scope(service, false), new PolicyVersion.Scope(null, false))) {
      PolicyVersion enforced = newest.get(scope);
      PolicyVersion tried = newest.get(scope.shadow());
      if (shadow == null
          && tried != null
          && !tried.isEmpty()
          && (enforced == null || enforced.number() < tried.number())) {
        shadow = tried;
      }
      if (enforced != null && !enforced.isEmpty()) {
        return new VersionChoice(enforced, shadow);
      }
    }
    return new VersionChoice(null, shadow);
  }
}

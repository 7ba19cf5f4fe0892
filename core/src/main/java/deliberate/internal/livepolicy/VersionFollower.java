package deliberate.internal.livepolicy;

import deliberate.internal.activepolicy.ActivePolicy;
import deliberate.internal.activepolicy.ShadowPolicy;
import deliberate.internal.config.Config;
import deliberate.internal.json.Json;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps a process with {@code policy.source: store} on the versions that were published for it. */
public final class VersionFollower {
  public static final long CHECK_MILLIS = 200;

  private final PolicyVersions versions;
  private final PolicyChanges changes;
  private final TakenVersions taken;
  private @Nullable Map<PolicyVersion.Scope, Long> seen;
  private @Nullable VersionChoice inForce;
  private boolean isInOutage;

  public VersionFollower(PolicyVersions versions, Store lastKnown, PolicyChanges changes) {
    this.versions = versions;
    this.changes = changes;
    taken =
        new TakenVersions(changes.policy().get().config(), versions, lastKnown, changes.warnings());
  }

  /** Reads the store, and puts what is new in force. */
  public void check() {
    try {
      Map<PolicyVersion.Scope, Long> newest = versions.newest();
      if (!newest.equals(seen)) {
        taken.catchUp(newest);
        seen = newest;
      }
      isInOutage = false;
    } catch (StoreException e) {
      if (!isInOutage) {
        changes.say(
            "warning: published policies cannot be read, so the last one seen holds: "
                + e.getMessage());
      }
      isInOutage = true;
    }
    VersionChoice before = inForce;
    VersionChoice now = taken.choice();
    if (before == null) {
      begin(now.enforced());
    } else if (!Objects.equals(before.enforced(), now.enforced())) {
      change(now.enforced());
    }
    if (!Objects.equals(before == null ? null : before.shadow(), now.shadow())) {
      setShadow(now.shadow());
    }
    inForce = now;
  }

  /** What a process starts with is no change, and so no event. */
  private void begin(@Nullable PolicyVersion version) {
    if (version == null) {
      warnOfNone();
      return;
    }
    Config config = changes.policy().get().config().withPublished(version.title(), version.text());
    changes.policy().swap(config);
    String none = config.policy().allowsEverything() ? ", with no rules" : "";
    changes.say(version.title() + " " + version.scope() + " is in force" + none);
    config.policy().impossibleConditions().forEach(changes.warnings());
  }

  private void change(@Nullable PolicyVersion version) {
    if (version == null) {
      changes.apply(Config::withNonePublished, "have no policy version", "store", Map.of());
      warnOfNone();
    } else {
      changes.apply(
          config -> config.withPublished(version.title(), version.text()),
          "take " + version.title(),
          version.note().by(),
          Json.object("version", version.number(), "service", version.scope().service()));
    }
  }

  private void warnOfNone() {
    changes.say(
        "warning: this process has no published policy that it can use, so every call is "
            + (changes.policy().get().enforces() ? "refused" : "recorded as denied")
            + "; `deliberate policy publish FILE` ends that");
  }

  private void setShadow(@Nullable PolicyVersion version) {
    ActivePolicy policy = changes.policy();
    if (version == null) {
      policy.setShadow(null);
      changes.say("the shadow has ended");
    } else {
      Config config = policy.get().config().withPublished(version.title(), version.text());
      policy.setShadow(new ShadowPolicy(version.number(), config.policy()));
      changes.say(version.title() + " runs as a shadow, and enforces nothing");
    }
  }
}

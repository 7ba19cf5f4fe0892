package deliberate.internal.livepolicy;

import deliberate.internal.config.Config;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.json.Json;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.yaml.ConfigException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The newest version of each scope that this process has found good. They are also kept on this
 * disk, for a process that starts in an outage, and so that a restart does not forget how far the
 * numbers rose.
 */
final class TakenVersions {
  private final Config config;
  private final @Nullable VerifyingKey key;
  private final PolicyVersions versions;
  private final Store lastKnown;
  private final Consumer<String> warnings;
  private final Map<PolicyVersion.Scope, PolicyVersion> taken = new HashMap<>();

  /** Throws {@link KeyFileException} if {@code policy.pubkey} cannot be read. */
  TakenVersions(
      Config config, PolicyVersions versions, Store lastKnown, Consumer<String> warnings) {
    this.config = config;
    this.versions = versions;
    this.lastKnown = lastKnown;
    this.warnings = warnings;
    Path pubkey = config.source().pubkey();
    key = pubkey == null ? null : VerifyingKey.read(pubkey);
    scopes().forEach(this::recall);
  }

  VersionChoice choice() {
    return VersionChoice.of(config.labels().get("service"), taken);
  }

  /** {@code newest} is what the store says, which anyone who can write to it may have changed. */
  void catchUp(Map<PolicyVersion.Scope, Long> newest) {
    for (PolicyVersion.Scope scope : scopes()) {
      PolicyVersion held = taken.get(scope);
      long number = newest.getOrDefault(scope, 0L);
      if (held != null && number < held.number() && (key != null || number == 0)) {
        String warning =
            "the store has gone back to before %s, which this process keeps; if the store was"
                + " replaced on purpose, remove %s and restart";
        warnings.accept(warning.formatted(held.title(), config.dir().resolve("last-known")));
      } else {
        takeNewestGood(scope, number, key == null || held == null ? 0 : held.number());
      }
    }
  }

  /** Going back past a bad version gives a new replica what the running ones have. */
  private void takeNewestGood(PolicyVersion.Scope scope, long newest, long above) {
    for (long number = newest; number > above; ) {
      PolicyVersion version = versions.get(number);
      if (version == null) {
        warnings.accept(
            "policy version " + number + " is missing from the store; publish it again");
        return;
      }
      if (version.equals(taken.get(scope))) {
        return;
      }
      if (isGood(version, scope)) {
        taken.put(scope, version);
        keep(version);
        return;
      }
      number = version.previous();
    }
  }

  private boolean isGood(PolicyVersion version, PolicyVersion.Scope scope) {
    String fault = fault(version, scope);
    if (fault != null) {
      warnings.accept(version.title() + " is not taken: " + fault);
    }
    return fault == null;
  }

  private @Nullable String fault(PolicyVersion version, PolicyVersion.Scope scope) {
    if (!version.scope().equals(scope)) {
      return "it was not published " + scope;
    }
    if (key != null && !version.isSignedBy(key)) {
      return (version.signature() == null ? "it has no signature" : "its signature does not fit")
          + ", and policy.pubkey asks for one by "
          + config.source().pubkey();
    }
    try {
      if (!version.isEmpty()) {
        config.withPublished(version.title(), version.text());
      }
      return null;
    } catch (ConfigException e) {
      return String.valueOf(e.getMessage()).replace("\n", " | ");
    }
  }

  private void recall(PolicyVersion.Scope scope) {
    try {
      String stored = lastKnown.get(place(scope));
      PolicyVersion version = stored == null ? null : PolicyVersion.parse(place(scope), stored);
      if (version != null && isGood(version, scope)) {
        taken.put(scope, version);
      }
    } catch (StoreException e) {
      warnings.accept("the policy that was last seen cannot be read: " + e.getMessage());
    }
  }

  private void keep(PolicyVersion version) {
    try {
      lastKnown.update(
          transaction -> {
            transaction.makeDurable();
            transaction.put(place(version.scope()), version.toJson(), null);
          });
    } catch (StoreException e) {
      warnings.accept("the policy cannot be kept for a start in an outage: " + e.getMessage());
    }
  }

  /** Processes that share a folder may trust different keys. */
  private String place(PolicyVersion.Scope scope) {
    List<@Nullable Object> parts =
        Arrays.asList(scope.service(), scope.isShadow(), key == null ? null : key.base64());
    return "policy/" + Sha256.hex(Json.write(parts));
  }

  private List<PolicyVersion.Scope> scopes() {
    return VersionChoice.scopesOf(config.labels().get("service"));
  }
}

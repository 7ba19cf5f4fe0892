package deliberate.internal.activepolicy;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.config.Config;
import deliberate.internal.config.PolicyVariable;
import deliberate.internal.journal.format.PolicyText;
import deliberate.internal.json.Json;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the text that records name a policy by: its source, and the values of its variables. A
 * value that may be a secret is given as a keyed hash, which tells two apart and cannot be guessed
 * at.
 */
public final class PolicyTexts {
  private final @Nullable String sharedKey;
  private final Store local;
  private @Nullable String key;

  /** With no {@code store.key}, a key is made on first use and kept in {@code local}. */
  public PolicyTexts(@Nullable String sharedKey, Store local) {
    this.sharedKey = sharedKey;
    this.local = local;
  }

  public PolicyText of(Config config) {
    String source = config.policy().source();
    List<PolicyVariable> variables = config.source().variables();
    return new PolicyText(() -> variables.isEmpty() ? source : withValues(source, variables));
  }

  private String withValues(String source, List<PolicyVariable> variables) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (PolicyVariable variable : variables) {
      values.put(
          variable.name(),
          variable.isShown() ? variable.value() : Map.of("keyed_hash", hash(variable)));
    }
    return source.substring(0, source.length() - 1) + ",\"variables\":" + Json.write(values) + "}";
  }

  private String hash(PolicyVariable variable) {
    String message = "deliberate policy variable " + variable.name() + "=" + variable.value();
    return HexFormat.of().formatHex(StoreKey.hmac(key().getBytes(UTF_8), message.getBytes(UTF_8)));
  }

  private synchronized String key() {
    if (key == null) {
      try {
        key = sharedKey != null ? sharedKey : new StoreKey(local, null).name("policy variables");
      } catch (StoreException unwritable) {
        // Different values still get different digests, though equal ones do too.
        key = StoreKey.randomHex(32);
      }
    }
    return key;
  }
}

package deliberate.internal.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.store.Store;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredFields;
import deliberate.internal.store.Transaction;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells the requests that Slack sent from all others, and from copies of them. */
public final class SlackRequests {
  private static final String VERSION = "v0";
  private static final Duration MAX_AGE = Duration.ofMinutes(5);

  /** Well past the age at which any replica would take the request, whatever its clock says. */
  private static final Duration REMEMBERED = Duration.ofHours(1);

  private final @Nullable String secret;
  private final Store store;
  private final Clock clock;

  SlackRequests(@Nullable String secret, Store store, Clock clock) {
    this.secret = secret;
    this.store = store;
    this.clock = clock;
  }

  /** Why the request cannot be trusted; null if Slack signed it in the last few minutes. */
  public @Nullable String fault(String timestamp, String signature, byte[] body) {
    if (secret == null) {
      return "the console has no approvals.slack.signing_secret; add it";
    }
    byte[] start = (VERSION + ":" + timestamp + ":").getBytes(UTF_8);
    byte[] signed = ByteBuffer.allocate(start.length + body.length).put(start).put(body).array();
    String expected =
        VERSION + "=" + HexFormat.of().formatHex(StoreKey.hmac(secret.getBytes(UTF_8), signed));
    if (!MessageDigest.isEqual(expected.getBytes(UTF_8), signature.getBytes(UTF_8))) {
      return "its signature is wrong; check approvals.slack.signing_secret";
    }
    boolean isRecent =
        timestamp.matches("\\d{1,12}")
            && Math.abs(clock.instant().getEpochSecond() - Long.parseLong(timestamp))
                <= MAX_AGE.toSeconds();
    return isRecent ? null : "its time is over 5 minutes from the console's; check the clock";
  }

  /** True only once for each signature that has no {@link #fault}, among all the consoles. */
  public boolean isFirstSight(String signature) {
    String key = "slack-requests/" + signature.substring(VERSION.length() + 1);
    var seen = new Transaction.Change(StoredFields.document(), clock.instant().plus(REMEMBERED));
    return store.changeIf(key, null, Map.of(key, seen));
  }
}

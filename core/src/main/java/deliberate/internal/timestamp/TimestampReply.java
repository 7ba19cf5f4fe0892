package deliberate.internal.timestamp;

import deliberate.internal.journal.format.Sha256;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import org.bouncycastle.tsp.TSPAlgorithms;
import org.bouncycastle.tsp.TSPException;
import org.bouncycastle.tsp.TimeStampResponse;
import org.bouncycastle.tsp.TimeStampTokenInfo;

/**
 * Reads an authority's reply. Who signed it is not checked here: that takes the certificates that
 * the auditor trusts, and {@code openssl ts -verify}.
 */
public final class TimestampReply {
  public static final int MAX_BYTES = 64 * 1024;

  /** The bytes are not the timestamp that was wanted; the message says why. */
  static final class Unusable extends IOException {
    Unusable(String cause) {
      super(cause);
    }
  }

  private TimestampReply() {}

  /** The time that the reply states. Throws, with the cause, unless it is about these bytes. */
  public static Instant timeOf(byte[] reply, byte[] data) throws IOException {
    TimeStampTokenInfo info = granted(reply).getTimeStampToken().getTimeStampInfo();
    if (!info.getMessageImprintAlgOID().equals(TSPAlgorithms.SHA256)
        || !Arrays.equals(info.getMessageImprintDigest(), Sha256.create().digest(data))) {
      throw new Unusable("it is the timestamp of something else");
    }
    return info.getGenTime().toInstant();
  }

  static TimeStampResponse granted(byte[] reply) throws Unusable {
    TimeStampResponse response;
    try {
      response = new TimeStampResponse(reply);
    } catch (TSPException | IOException | RuntimeException e) {
      // Bouncy Castle reports damaged DER with several unchecked exceptions too.
      throw new Unusable("it is not an RFC 3161 reply");
    }
    if (response.getTimeStampToken() == null) {
      throw new Unusable("the request was refused with status " + response.getStatus());
    }
    return response;
  }
}

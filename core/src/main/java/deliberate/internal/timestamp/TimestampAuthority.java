package deliberate.internal.timestamp;

import deliberate.internal.journal.format.Sha256;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.net.HttpURLConnection;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Duration;
import org.bouncycastle.tsp.TSPAlgorithms;
import org.bouncycastle.tsp.TSPException;
import org.bouncycastle.tsp.TimeStampRequest;
import org.bouncycastle.tsp.TimeStampRequestGenerator;

/** The service that {@code journal.timestamp_url} names. It is sent a hash and nothing else. */
public final class TimestampAuthority {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);
  private static final SecureRandom NONCES = new SecureRandom();

  private final URI url;

  public TimestampAuthority(URI url) {
    this.url = url;
  }

  /**
   * Asks once, and waits for the network, so no tool call's thread may do this.
   *
   * @return the whole reply, as {@code openssl ts -verify -in} takes it
   * @throws IOException with the host and the cause, and never the URL, which may hold a secret
   */
  public byte[] stamp(byte[] data) throws IOException {
    TimeStampRequestGenerator generator = new TimeStampRequestGenerator();
    generator.setCertReq(true);
    TimeStampRequest request =
        generator.generate(
            TSPAlgorithms.SHA256, Sha256.create().digest(data), new BigInteger(64, NONCES));
    try {
      byte[] reply = post(request.getEncoded());
      TimestampReply.granted(reply).validate(request);
      return reply;
    } catch (TSPException | TimestampReply.Unusable e) {
      throw new IOException(url.getHost() + " gave no timestamp: " + e.getMessage(), e);
    } catch (IOException e) {
      throw new IOException(
          url.getHost() + " gave no timestamp: " + e.getClass().getSimpleName(), e);
    }
  }

  private byte[] post(byte[] query) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection();
    try {
      connection.setRequestMethod("POST");
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout((int) TIMEOUT.toMillis());
      connection.setReadTimeout((int) TIMEOUT.toMillis());
      connection.setDoOutput(true);
      connection.setFixedLengthStreamingMode(query.length);
      connection.setRequestProperty("Content-Type", "application/timestamp-query");
      connection.setRequestProperty("Accept", "application/timestamp-reply");
      try (OutputStream out = connection.getOutputStream()) {
        out.write(query);
      }
      if (connection.getResponseCode() != 200) {
        throw new TimestampReply.Unusable("it answered " + connection.getResponseCode());
      }
      return read(connection.getInputStream());
    } finally {
      connection.disconnect();
    }
  }

  /** The read timeout alone would wait for ever on a reply that comes a byte at a time. */
  private static byte[] read(InputStream in) throws IOException {
    long start = System.nanoTime();
    ByteArrayOutputStream reply = new ByteArrayOutputStream();
    byte[] buffer = new byte[8192];
    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
      reply.write(buffer, 0, count);
      if (reply.size() > TimestampReply.MAX_BYTES
          || System.nanoTime() - start > TIMEOUT.toNanos()) {
        throw new TimestampReply.Unusable("the reply is over 64 KiB or too slow");
      }
    }
    return reply.toByteArray();
  }
}

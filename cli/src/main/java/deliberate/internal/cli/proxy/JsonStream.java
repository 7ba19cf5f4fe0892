package deliberate.internal.cli.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Passes on a body of JSON messages that arrives bit by bit, without waiting for its end. */
final class JsonStream {
  private final OutputStream client;
  private final Function<String, @Nullable String> reader;
  private ByteArrayOutputStream message = new ByteArrayOutputStream();
  private long depth;
  private boolean inString;
  private boolean escaped;

  /** Set once the start of a message that is too large has been replaced. */
  private boolean dropsRest;

  /** {@code reader} takes each whole message, and gives another for it or null. */
  JsonStream(OutputStream client, Function<String, @Nullable String> reader) {
    this.client = client;
    this.reader = reader;
  }

  void copy(InputStream upstream) throws IOException {
    byte[] bytes = new byte[8192];
    client.flush();
    for (int count = upstream.read(bytes); count >= 0; count = upstream.read(bytes)) {
      int start = 0;
      for (int at = 0; at < count; at++) {
        if (endsMessage(bytes[at])) {
          message.write(bytes, start, at + 1 - start);
          start = at + 1;
          pass();
        }
      }
      message.write(bytes, start, count - start);
      if (depth == 0 || message.size() > McpRelay.MAX_ANSWER_BYTES) {
        pass();
      }
      client.flush();
    }
    pass();
  }

  private boolean endsMessage(byte next) {
    if (inString) {
      inString = escaped || next != '"';
      escaped = !escaped && next == '\\';
    } else if (next == '{' || next == '[') {
      depth++;
    } else if (depth > 0) {
      inString = next == '"';
      return (next == '}' || next == ']') && --depth == 0;
    }
    return false;
  }

  private void pass() throws IOException {
    String changed = dropsRest ? "" : reader.apply(message.toString(UTF_8));
    dropsRest = changed != null && depth > 0;
    client.write(changed == null ? message.toByteArray() : changed.getBytes(UTF_8));
    message = new ByteArrayOutputStream();
  }
}

package deliberate.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.ScriptedModel;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** One end of a stdio connection, played by a test. Its JSON is written with single quotes. */
final class Peer {
  private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
  private final OutputStream out;

  Peer(InputStream in, OutputStream out) {
    this.out = out;
    Thread reader = new Thread(() -> read(new BufferedInputStream(in)));
    reader.setDaemon(true);
    reader.start();
  }

  static String json(String text) {
    return text.replace('\'', '"');
  }

  static String call(Object id, String tool, String arguments) {
    return "{'jsonrpc':'2.0','id':%s,'method':'tools/call','params':{'name':'%s','arguments':%s}}"
        .formatted(id, tool, arguments);
  }

  static String result(Object id, String text) {
    return "{'jsonrpc':'2.0','id':%s,'result':{'content':[{'type':'text','text':'%s'}]}}"
        .formatted(id, text);
  }

  void send(String line) throws IOException {
    out.write((json(line) + "\n").getBytes(UTF_8));
    out.flush();
  }

  /** The next line, with any carriage return kept. */
  String next() throws InterruptedException {
    String line = lines.poll(2, TimeUnit.MINUTES);
    if (line == null) {
      throw new AssertionError("no line came");
    }
    return line;
  }

  JsonNode nextJson() throws InterruptedException {
    return ScriptedModel.parse(next());
  }

  private void read(InputStream in) {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    try {
      for (int next = in.read(); next >= 0; next = in.read()) {
        if (next == '\n') {
          lines.add(line.toString(UTF_8));
          line.reset();
        } else {
          line.write(next);
        }
      }
    } catch (IOException closed) {
      // The test has ended the connection.
    }
  }
}

package deliberate.internal.cli.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Passes server-sent events from the upstream to a client, each as soon as it is whole. */
final class EventStream {
  private static final String DATA = "data:";
  private static final Pattern ENDPOINT = Pattern.compile("\\uFEFF?event:\\s*endpoint\\s*");

  /** Only a write shows that a client has gone, so a stream gets a comment this often. */
  private static final int PROBE_SECONDS = 20;

  private static final ScheduledExecutorService PROBES = Executors.newScheduledThreadPool(2);

  /** The upstream has named a second URL, as servers of the HTTP+SSE transport do. */
  static final class OlderTransportException extends IOException {
    OlderTransportException() {
      super(
          "the upstream speaks MCP's older HTTP+SSE transport; give --upstream its streamable HTTP endpoint");
    }
  }

  private final Upstream.Answer upstream;
  private final OutputStream client;
  private final ReentrantLock writing = new ReentrantLock();
  private boolean atLineStart = true;
  private boolean hasIds;
  private volatile boolean clientLeft;

  EventStream(Upstream.Answer upstream, HttpExchange client) throws IOException {
    this.upstream = upstream;
    this.client = upstream.begin(client, 0);
    this.client.flush();
  }

  /**
   * Runs until either side ends.
   *
   * @param reader takes each event's data, and gives other data for it or null
   * @throws IOException if the upstream's side breaks
   */
  void copy(Function<String, @Nullable String> reader) throws IOException {
    Future<?> probe =
        PROBES.scheduleWithFixedDelay(this::probe, PROBE_SECONDS, PROBE_SECONDS, TimeUnit.SECONDS);
    try {
      var lines = new BoundedLineReader(upstream.response().body(), McpRelay.MAX_ANSWER_BYTES);
      ByteArrayOutputStream event = new ByteArrayOutputStream();
      // Set once the start of an event that is too large has been replaced.
      boolean dropsRest = false;
      for (byte[] line = lines.next(); line != null && !clientLeft; line = lines.next()) {
        boolean isLoneComment = !dropsRest && event.size() == 0 && line[0] == ':';
        boolean isBlank = line[0] == '\n' || (line.length == 2 && line[0] == '\r');
        event.write(line);
        if (isBlank || isLoneComment || event.size() > McpRelay.MAX_ANSWER_BYTES) {
          boolean ends = isBlank || isLoneComment;
          dropsRest = (dropsRest || pass(event.toByteArray(), reader)) && !ends;
          event = new ByteArrayOutputStream();
        }
      }
    } catch (IOException e) {
      if (!clientLeft) {
        throw e;
      }
    } finally {
      probe.cancel(false);
    }
  }

  /** Whether the stream can be resumed. */
  boolean hasIds() {
    return hasIds;
  }

  boolean clientLeft() {
    return clientLeft;
  }

  void send(String json) {
    write(("event: message\n" + dataLines(json) + "\n").getBytes(UTF_8));
  }

  /** Returns whether it was replaced. */
  private boolean pass(byte[] event, Function<String, @Nullable String> reader) throws IOException {
    List<String> lines = new String(event, UTF_8).lines().filter(line -> !line.isEmpty()).toList();
    // A client that was told this URL could post its calls there, and leave the gate behind.
    if (lines.stream().anyMatch(ENDPOINT.asMatchPredicate())) {
      throw new OlderTransportException();
    }
    hasIds |= lines.stream().anyMatch(line -> line.startsWith("id:"));
    String changed =
        reader.apply(
            lines.stream()
                .filter(line -> line.startsWith(DATA))
                .map(line -> line.substring(DATA.length()))
                .collect(Collectors.joining("\n")));
    if (changed == null) {
      write(event);
    } else {
      String fields =
          lines.stream()
              .filter(line -> !line.startsWith(DATA))
              .map(line -> line + "\n")
              .collect(Collectors.joining());
      write((fields + dataLines(changed.strip()) + "\n").getBytes(UTF_8));
    }
    return changed != null;
  }

  private static String dataLines(String data) {
    return data.lines().map(line -> DATA + " " + line + "\n").collect(Collectors.joining());
  }

  private void probe() {
    if (writing.tryLock()) {
      try {
        if (atLineStart) {
          write(":\n".getBytes(UTF_8));
        }
      } catch (Throwable tryNextTime) {
        // One that escaped would end this stream's probes for good.
      } finally {
        writing.unlock();
      }
    }
  }

  private void write(byte[] bytes) {
    writing.lock();
    try {
      client.write(bytes);
      client.flush();
      atLineStart = bytes[bytes.length - 1] == '\n';
    } catch (IOException gone) {
      clientLeft = true;
      upstream.close();
    } finally {
      writing.unlock();
    }
  }
}

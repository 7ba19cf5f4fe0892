package deliberate.internal.agent.loop;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.json.Json;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * An answer's body: one JSON object, or server-sent events. Events pass as they come, except that
 * while a deliberation may have to be cut out of a call, they wait for the call's end.
 */
final class AnswerStream extends InputStream {
  private static final String DATA = "data:";

  /** {@code others} are the event's lines that are not data. */
  private record Event(String text, String others, @Nullable Map<String, @Nullable Object> json) {}

  private final InputStream source;
  private final BufferedReader lines;
  private final AwaitedAnswer answer;
  private InputStream ready = InputStream.nullInputStream();
  private boolean ended;

  AnswerStream(InputStream source, AwaitedAnswer answer) {
    this.source = source;
    this.lines = new BufferedReader(new InputStreamReader(source, UTF_8));
    this.answer = answer;
  }

  @Override
  public int read() throws IOException {
    return fill().read();
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return fill().read(into, offset, length);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  private InputStream fill() throws IOException {
    while (ready.available() == 0 && !ended) {
      ready = new ByteArrayInputStream(answer.isStreamed() ? events() : whole());
    }
    return ready;
  }

  private byte[] whole() throws IOException {
    byte[] bytes = source.readAllBytes();
    ended = true;
    Map<String, @Nullable Object> json = answer.read(new String(bytes, UTF_8));
    return answer.calls().announceGathered() ? Json.write(json).getBytes(UTF_8) : bytes;
  }

  private byte[] events() throws IOException {
    List<Event> events = new ArrayList<>();
    boolean whole;
    do {
      events.add(next());
      whole = ended || answer.calls().isWhole();
    } while (!whole && answer.calls().mayChange());
    boolean changed = whole && answer.calls().announceGathered();
    StringBuilder text = new StringBuilder();
    for (Event event : events) {
      text.append(
          changed && event.json() != null
              ? event.others() + DATA + " " + Json.write(event.json()) + "\n\n"
              : event.text());
    }
    return text.toString().getBytes(UTF_8);
  }

  private Event next() throws IOException {
    StringBuilder text = new StringBuilder();
    StringBuilder others = new StringBuilder();
    StringJoiner data = new StringJoiner("\n");
    String line;
    while ((line = lines.readLine()) != null && !line.isEmpty()) {
      text.append(line).append('\n');
      if (line.startsWith(DATA)) {
        data.add(line.substring(DATA.length()));
      } else {
        others.append(line).append('\n');
      }
    }
    ended = line == null || data.toString().strip().equals("[DONE]");
    // The SDK drops an event that the stream's end cuts short.
    return line == null
        ? new Event(text.toString(), "", null)
        : new Event(text + "\n", others.toString(), answer.read(data.toString()));
  }
}

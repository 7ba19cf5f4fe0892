package deliberate.internal.spring;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.endpoint.HttpResults;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A response whose body is kept from the client until the gate has seen it. */
final class HeldResponse extends HttpServletResponseWrapper {
  private static final int MAX_BYTES = 16 << 20;
  private static final String DATA = "data:";
  private static final Pattern EVENT_END = Pattern.compile("\\n\\r?\\n");

  private final ByteArrayOutputStream held = new ByteArrayOutputStream();
  private final Body body = new Body();
  private final boolean isStrict;
  private final Function<String, @Nullable String> eventCheck;
  private @Nullable PrintWriter writer;
  private @Nullable String unread;
  private boolean ended;

  /**
   * @param isStrict whether no part may reach the client unchecked
   * @param eventCheck then takes each event's data, and gives other data for it or null
   */
  HeldResponse(
      HttpServletResponse response,
      boolean isStrict,
      Function<String, @Nullable String> eventCheck) {
    super(response);
    this.eventCheck = eventCheck;
    this.isStrict = isStrict;
  }

  /** What has been written. */
  synchronized String text() throws IOException {
    if (writer != null) {
      writer.flush();
      return held.toString(getCharacterEncoding());
    }
    passEvents();
    return held.toString(UTF_8);
  }

  /** Names the part of the body that {@link #text} lacks, if it lacks one. */
  synchronized @Nullable String unread() {
    return unread != null
        ? unread
        : HttpResults.unread(
            getHeader("Content-Encoding"), writer == null ? getContentType() : null);
  }

  /** Stops holding the body. Where results may be replaced, the rest of it is dropped instead. */
  synchronized void letGo(String why) throws IOException {
    unread = unread == null ? why : unread;
    if (!isStrict) {
      end(null);
    }
  }

  /** Sends what was written, or the replacement. */
  synchronized void end(@Nullable String replacement) throws IOException {
    if (ended) {
      return;
    }
    ended = true;
    if (replacement != null && !isCommitted()) {
      held.reset();
      held.write(replacement.getBytes(writer == null ? UTF_8.name() : getCharacterEncoding()));
      setContentLength(held.size());
      if (containsHeader("Content-Encoding")) {
        setHeader("Content-Encoding", "identity");
      }
    }
    if (held.size() > 0 && !isCommitted()) {
      held.writeTo(super.getOutputStream());
    }
  }

  /** The container would put the message on a page of its own, which the gate never sees. */
  @Override
  public synchronized void sendError(int status, @Nullable String message) throws IOException {
    if (!isStrict || message == null) {
      super.sendError(status, message);
      return;
    }
    resetBuffer();
    setStatus(status);
    setContentType("text/plain;charset=UTF-8");
    held.write(message.getBytes(UTF_8));
  }

  @Override
  public ServletOutputStream getOutputStream() {
    return body;
  }

  @Override
  public synchronized PrintWriter getWriter() throws IOException {
    if (writer == null) {
      // As a container does, this fixes the encoding and names it in the content type.
      setCharacterEncoding(getCharacterEncoding());
      writer = new PrintWriter(new OutputStreamWriter(body, getCharacterEncoding()));
    }
    return writer;
  }

  @Override
  public synchronized void flushBuffer() throws IOException {
    if (writer != null) {
      writer.flush();
    }
    body.flush();
  }

  @Override
  public synchronized void resetBuffer() {
    super.resetBuffer();
    writer = null;
    held.reset();
  }

  @Override
  public void reset() {
    super.reset();
    resetBuffer();
  }

  private synchronized OutputStream target(int moreBytes) throws IOException {
    if (!isStrict && isEventStream()) {
      letGo("a stream of events");
    } else if (held.size() + moreBytes > MAX_BYTES) {
      letGo("more than " + (MAX_BYTES >> 20) + " MiB");
    }
    if (isStrict && (ended || unread != null)) {
      return OutputStream.nullOutputStream();
    }
    return ended ? super.getOutputStream() : held;
  }

  private boolean isEventStream() {
    return String.valueOf(getContentType()).startsWith("text/event-stream");
  }

  /** A stream may never end, so each event is checked and sent once it is whole. */
  private synchronized void passEvents() throws IOException {
    if (!isStrict || ended || !isEventStream() || unread() != null) {
      return;
    }
    byte[] bytes = held.toByteArray();
    // One character a byte, so that a place in it is a place in the bytes.
    Matcher ending = EVENT_END.matcher(new String(bytes, ISO_8859_1));
    int start = 0;
    for (; ending.find(); start = ending.end()) {
      String event = new String(bytes, start, ending.end() - start, UTF_8);
      super.getOutputStream().write(checked(event).getBytes(UTF_8));
    }
    held.reset();
    held.write(bytes, start, bytes.length - start);
    if (start > 0) {
      super.getOutputStream().flush();
    }
  }

  private String checked(String event) {
    Map<Boolean, List<String>> lines =
        event
            .lines()
            .filter(line -> !line.isEmpty())
            .collect(Collectors.partitioningBy(line -> line.startsWith(DATA)));
    String data =
        lines.getOrDefault(true, List.of()).stream()
            .map(line -> line.replaceFirst(DATA + " ?", ""))
            .collect(Collectors.joining("\n"));
    String changed = data.isEmpty() ? null : eventCheck.apply(data);
    return changed == null
        ? event
        : Stream.concat(
                lines.getOrDefault(false, List.of()).stream(),
                changed.lines().map(line -> DATA + " " + line))
            .collect(Collectors.joining("\n", "", "\n\n"));
  }

  private final class Body extends ServletOutputStream {
    @Override
    public void write(int one) throws IOException {
      target(1).write(one);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      target(length).write(bytes, offset, length);
    }

    @Override
    public void flush() throws IOException {
      passEvents();
      target(0).flush();
    }

    @Override
    public boolean isReady() {
      try {
        return !(target(0) instanceof ServletOutputStream own) || own.isReady();
      } catch (IOException gone) {
        return false;
      }
    }

    @Override
    public void setWriteListener(WriteListener listener) {
      try {
        if (!isStrict) {
          letGo("a body that is written without blocking");
        }
        getResponse().getOutputStream().setWriteListener(listener);
      } catch (IOException e) {
        listener.onError(e);
      }
    }
  }
}

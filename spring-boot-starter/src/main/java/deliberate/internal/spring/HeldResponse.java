package deliberate.internal.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** A response whose body is kept from the client until the gate has seen it. */
final class HeldResponse extends HttpServletResponseWrapper {
  private static final int MAX_BYTES = 16 << 20;

  private final ByteArrayOutputStream held = new ByteArrayOutputStream();
  private final Body body = new Body();
  private @Nullable PrintWriter writer;
  private @Nullable String unheld;

  HeldResponse(HttpServletResponse response) {
    super(response);
  }

  /** What has been written. */
  synchronized String text() throws IOException {
    if (writer != null) {
      writer.flush();
      return held.toString(getCharacterEncoding());
    }
    return held.toString(UTF_8);
  }

  /** Why the body is going straight to the client; null while it is held. */
  synchronized @Nullable String unheld() {
    return unheld;
  }

  /** Sends what was written, or the replacement. All that is written later goes straight on. */
  synchronized void release(String why, @Nullable String replacement) throws IOException {
    if (unheld != null) {
      return;
    }
    unheld = why;
    if (replacement != null && !isCommitted()) {
      held.reset();
      held.write(replacement.getBytes(writer == null ? UTF_8.name() : getCharacterEncoding()));
      setContentLength(held.size());
    }
    if (held.size() > 0 && !isCommitted()) {
      held.writeTo(super.getOutputStream());
    }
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
    if (String.valueOf(getContentType()).startsWith("text/event-stream")) {
      release("a stream of events", null);
    } else if (held.size() + moreBytes > MAX_BYTES) {
      release("more than " + (MAX_BYTES >> 20) + " MiB", null);
    }
    return unheld == null ? held : super.getOutputStream();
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
        release("a body that is written without blocking", null);
        getResponse().getOutputStream().setWriteListener(listener);
      } catch (IOException e) {
        listener.onError(e);
      }
    }
  }
}

package deliberate.internal.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request whose body is the bytes that were judged, and is read as the rules read it. */
final class JudgedRequest extends HttpServletRequestWrapper {
  private static final String LENGTH = "Content-Length";

  private final int length;
  private final Body body;

  JudgedRequest(HttpServletRequest request, byte[] judged) {
    super(request);
    length = judged.length;
    body = new Body(new ByteArrayInputStream(judged));
  }

  @Override
  public ServletInputStream getInputStream() {
    return body;
  }

  @Override
  public BufferedReader getReader() {
    return new BufferedReader(new InputStreamReader(body, UTF_8));
  }

  @Override
  public String getCharacterEncoding() {
    return UTF_8.name();
  }

  @Override
  public int getContentLength() {
    return length;
  }

  @Override
  public long getContentLengthLong() {
    return length;
  }

  @Override
  public @Nullable String getHeader(String name) {
    return LENGTH.equalsIgnoreCase(name) ? String.valueOf(length) : super.getHeader(name);
  }

  @Override
  public Enumeration<String> getHeaders(String name) {
    return LENGTH.equalsIgnoreCase(name)
        ? Collections.enumeration(List.of(String.valueOf(length)))
        : super.getHeaders(name);
  }

  private static final class Body extends ServletInputStream {
    private final ByteArrayInputStream bytes;

    Body(ByteArrayInputStream bytes) {
      this.bytes = bytes;
    }

    @Override
    public int read() {
      return bytes.read();
    }

    @Override
    public int read(byte[] into, int offset, int count) {
      return bytes.read(into, offset, count);
    }

    @Override
    public boolean isFinished() {
      return bytes.available() == 0;
    }

    @Override
    public boolean isReady() {
      return true;
    }

    @Override
    public void setReadListener(ReadListener listener) {
      try {
        listener.onDataAvailable();
        listener.onAllDataRead();
      } catch (IOException e) {
        listener.onError(e);
      }
    }
  }
}

package deliberate.internal.agent.mcp.hook;

import deliberate.internal.mcp.WaitingClient;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;

/**
 * A servlet learns that its client has hung up only by writing to it. So a call that waits writes
 * what clients skip: a comment in an event stream, or a space before JSON.
 */
final class ServletClient implements WaitingClient {
  /** The first write to a closed connection succeeds. This is how long its refusal may take. */
  private static final int ROUND_TRIP_MILLIS = 200;

  private final ServletResponse response;
  private final boolean getsEvents;
  private final boolean usesWriter;

  private ServletClient(Object response, boolean getsEvents, boolean usesWriter) {
    this.response = (ServletResponse) response;
    this.getsEvents = getsEvents;
    this.usesWriter = usesWriter;
  }

  /** A response has a writer or a stream, and we must take the one that its transport will. */
  static WaitingClient ofWriter(Object response, boolean getsEvents) {
    return new ServletClient(response, getsEvents, true);
  }

  static WaitingClient ofStream(Object response, boolean getsEvents) {
    return new ServletClient(response, getsEvents, false);
  }

  @Override
  public boolean stillWaits() {
    String filler = getsEvents ? ":\n" : " ";
    try {
      if (!response.isCommitted()) {
        response.setContentType(getsEvents ? "text/event-stream" : "application/json");
        response.setCharacterEncoding("UTF-8");
      }
      if (usesWriter) {
        PrintWriter writer = response.getWriter();
        writer.write(filler);
        return !writer.checkError();
      }
      response.getOutputStream().write(filler.getBytes(StandardCharsets.UTF_8));
      response.flushBuffer();
      return true;
    } catch (IOException | IllegalStateException gone) {
      return false;
    }
  }

  @Override
  public boolean confirm() {
    try {
      if (!stillWaits()) {
        return false;
      }
      Thread.sleep(ROUND_TRIP_MILLIS);
      return stillWaits();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}

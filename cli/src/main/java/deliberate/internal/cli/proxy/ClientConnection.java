package deliberate.internal.cli.proxy;

import com.sun.net.httpserver.HttpExchange;
import deliberate.internal.notice.Notices;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;

/**
 * Tells whether a client has hung up. Writing to it would show that too, but would fix the answer's
 * status before it is known. So this reads its socket, which the jar's manifest opens to us.
 */
record ClientConnection(HttpExchange exchange, Notices notices) {
  private static final List<String> FIELDS_TO_SOCKET = List.of("impl", "connection", "chan");

  /** For the request's own thread, once the body has been read. False if it cannot be told. */
  boolean isOpen() {
    try {
      SocketChannel socket = socket();
      socket.configureBlocking(false);
      try {
        int read = socket.read(ByteBuffer.allocate(1024));
        if (read > 0) {
          // That was of a pipelined request, which the client sends again after a close.
          exchange.getResponseHeaders().set("Connection", "close");
        }
        return read >= 0;
      } finally {
        socket.configureBlocking(true);
      }
    } catch (IOException reset) {
      return false;
    } catch (ReflectiveOperationException | RuntimeException e) {
      notices.warnOnce(
          "client connection",
          "held calls do not wait, since the proxy cannot tell when a client hangs up; start it with"
              + " java -jar ("
              + e
              + ")");
      return false;
    }
  }

  private SocketChannel socket() throws ReflectiveOperationException {
    Object value = exchange;
    for (String name : FIELDS_TO_SOCKET) {
      Field field = value.getClass().getDeclaredField(name);
      field.setAccessible(true);
      value = field.get(value);
    }
    return (SocketChannel) value;
  }
}

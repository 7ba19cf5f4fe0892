package deliberate.internal.cli.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Outcome;
import deliberate.internal.cli.Terminal;
import deliberate.internal.cli.proxy.Relay.Route;
import deliberate.internal.endpoint.UnreadableException;
import deliberate.internal.endpoint.Wire;
import deliberate.internal.engine.Engine;
import deliberate.internal.json.Members;
import deliberate.internal.run.Scope;
import deliberate.internal.thread.Daemon;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Carries MCP's lines between this process's streams and a child's. */
final class StdioProxy {
  /** Past this many waiting calls, a held one is told "pending" at once. */
  private static final int MAX_WAITING = 256;

  private static final int GRACE_SECONDS = 5;

  private final Engine engine;
  private final Scope session;
  private final Terminal client;
  private final Process server;
  private final Relay relay;
  private final ExecutorService threads = Executors.newCachedThreadPool(StdioProxy::daemon);
  private final Semaphore atGate = new Semaphore(MAX_WAITING + 1);
  private volatile boolean clientLeft;
  private volatile boolean stopped;

  StdioProxy(Engine engine, Scope session, Terminal client, Process server) {
    this.engine = engine;
    this.session = session;
    this.client = client;
    this.server = server;
    this.relay = new Relay(engine, "mcp-stdio");
  }

  /** Returns the server's exit code, once it has one. */
  int run() throws InterruptedException {
    threads.execute(this::readClient);
    Thread answers = daemon(this::readServer);
    answers.start();
    int status = server.waitFor();
    // A process that the server left behind may keep its output open.
    answers.join(TimeUnit.SECONDS.toMillis(GRACE_SECONDS));
    if (!stopped) {
      String ending = "The MCP server exited with code " + status;
      String cause = ending + " before it answered; the tool may have run";
      for (String id : relay.abandonAll(session, Outcome.failure(cause))) {
        reply(Rpc.failure(id, cause));
      }
      session.run().end(status == 0 ? Outcome.success(ending) : Outcome.failure(ending));
    }
    return status;
  }

  /** Passes on a signal to end, which is how most hosts close a session. */
  void stop() {
    stopped = true;
    List<ProcessHandle> behindLauncher = server.descendants().toList();
    server.toHandle().destroy();
    behindLauncher.forEach(ProcessHandle::destroy);
    relay.abandonAll(session, Outcome.unknown("The session was closed before the answer came"));
    session.run().end(Outcome.success("The session was closed"));
  }

  private void readClient() {
    Lines lines = new Lines(client.in(), Wire.MAX_REQUEST_BYTES);
    try {
      for (byte[] line = lines.next(); line != null; line = lines.next()) {
        lines.copyRest(OutputStream.nullOutputStream());
        take(line);
      }
    } catch (IOException | InterruptedException e) {
      engine.notices().say("the client's messages cannot be read: " + e.getMessage());
    } finally {
      clientLeft = true;
      atGate.acquireUninterruptibly(MAX_WAITING + 1);
      closeServerInput();
    }
  }

  private void take(byte[] line) throws InterruptedException {
    ClientMessage message;
    try {
      String text = Wire.text(line);
      if (text.isBlank()) {
        return;
      }
      // Java's and Python's line readers end a line there, and would find a message inside this.
      if (text.stripTrailing().indexOf('\r') >= 0) {
        throw new UnreadableException("it has a carriage return before its end");
      }
      message = ClientMessage.read(Members.of(text));
    } catch (UnreadableException e) {
      reject(Members.of(new String(line, UTF_8)), e);
      return;
    }
    if (message.tool() == null) {
      route(message, () -> true);
      return;
    }
    // Messages keep their order: the next is read once this call has gone on, or begun to wait.
    CountDownLatch decidedOrWaiting = new CountDownLatch(1);
    atGate.acquire();
    boolean mayWait = atGate.availablePermits() > 0;
    threads.execute(
        () -> {
          try {
            route(
                message,
                () -> {
                  decidedOrWaiting.countDown();
                  return mayWait && !clientLeft;
                });
          } finally {
            atGate.release();
            decidedOrWaiting.countDown();
          }
        });
    decidedOrWaiting.await();
  }

  private void route(ClientMessage message, BooleanSupplier stillWanted) {
    try {
      Route route = relay.fromClient(session, message, session, stillWanted);
      if (route instanceof Route.ToClient answer) {
        reply(answer.text());
      } else if (route instanceof Route.ToServer onward) {
        send(onward.text());
      }
    } catch (UnreadableException e) {
      reject(message.body(), e);
    } catch (IOException e) {
      String cause = "The MCP server has closed its input";
      if (message.id() != null && relay.abandon(session, message.id(), Outcome.failure(cause))) {
        reply(Rpc.failure(message.id(), cause));
      }
    }
  }

  private void reject(Members message, UnreadableException cause) {
    engine.notices().warnOnce(cause.getMessage(), "a message was dropped: " + cause.getMessage());
    boolean isNotification = message.fault() == null && message.has("method") && !message.has("id");
    if (!isNotification) {
      reply(Rpc.rejection(message, cause));
    }
  }

  private void readServer() {
    Lines lines = new Lines(server.getInputStream(), Relay.MAX_ANSWER_BYTES);
    try {
      for (byte[] line = lines.next(); line != null; line = lines.next()) {
        String text = new String(line, UTF_8);
        boolean isProtocol = looksLikeProtocol(text.stripLeading());
        String changed = isProtocol ? relay.fromServer(session, text) : null;
        PrintStream out = isProtocol ? client.out() : client.err();
        synchronized (out) {
          out.writeBytes(changed == null ? line : changed.getBytes(UTF_8));
          lines.copyRest(out);
          // A dying server's last line must not swallow the errors that follow it.
          if (!text.endsWith("\n") && line.length <= Relay.MAX_ANSWER_BYTES) {
            out.write('\n');
          }
          out.flush();
        }
      }
    } catch (IOException e) {
      engine.notices().say("the server's messages cannot be read: " + e.getMessage());
    }
  }

  /** Servers print banners and lines such as {@code [INFO] ready}, which would break a client. */
  private static boolean looksLikeProtocol(String line) {
    return line.startsWith("{")
        || (line.startsWith("[") && line.substring(1).stripLeading().startsWith("{"));
  }

  private void reply(String json) {
    synchronized (client.out()) {
      client.out().writeBytes((json + "\n").getBytes(UTF_8));
      client.out().flush();
    }
  }

  private synchronized void send(String line) throws IOException {
    server.getOutputStream().write((line.endsWith("\n") ? line : line + "\n").getBytes(UTF_8));
    server.getOutputStream().flush();
  }

  private synchronized void closeServerInput() {
    try {
      server.getOutputStream().close();
    } catch (IOException gone) {
      // The server has ended already.
    }
  }

  private static Thread daemon(Runnable work) {
    return Daemon.of("deliberate-mcp", work);
  }
}

package deliberate.internal.cli.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.McpServer;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.cli.proxy.McpRelay.Route;
import deliberate.internal.endpoint.UnambiguousJson;
import deliberate.internal.endpoint.UnreadableRequestException;
import deliberate.internal.json.JsonMembers;
import deliberate.internal.mcp.McpCaller;
import deliberate.internal.run.CallScope;
import deliberate.internal.thread.DaemonThreads;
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

  /** A process has one session and one caller. */
  private static final String SESSION = "stdio";

  private static final McpCaller CALLER = McpCaller.of(SESSION, null, null);

  private final AdapterServices services;
  private final CallScope session;
  private final Terminal client;
  private final Process server;
  private final McpRelay relay;
  private final ExecutorService threads = Executors.newCachedThreadPool(StdioProxy::daemon);
  private final Semaphore atGate = new Semaphore(MAX_WAITING + 1);
  private volatile boolean clientLeft;
  private volatile boolean stopped;

  StdioProxy(
      AdapterServices services,
      CallScope session,
      Terminal client,
      Process server,
      List<String> command) {
    this.services = services;
    this.session = session;
    this.client = client;
    this.server = server;
    this.relay = new McpRelay(services, "mcp-stdio", McpServer.Address.ofCommand(command));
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
      for (String id : relay.endSession(SESSION, Outcome.failure(cause))) {
        reply(JsonRpc.failure(id, cause));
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
    relay.endSession(SESSION, Outcome.unknown("The session was closed before the answer came"));
    session.run().end(Outcome.success("The session was closed"));
  }

  private void readClient() {
    BoundedLineReader lines = new BoundedLineReader(client.in(), UnambiguousJson.MAX_REQUEST_BYTES);
    try {
      for (byte[] line = lines.next(); line != null; line = lines.next()) {
        lines.copyRest(OutputStream.nullOutputStream());
        take(line);
      }
    } catch (IOException | InterruptedException e) {
      services.notices().say("the client's messages cannot be read: " + e.getMessage());
    } finally {
      clientLeft = true;
      atGate.acquireUninterruptibly(MAX_WAITING + 1);
      closeServerInput();
    }
  }

  private void take(byte[] line) throws InterruptedException {
    ClientMessage message;
    try {
      String text = UnambiguousJson.text(line);
      if (text.isBlank()) {
        return;
      }
      // Java's and Python's line readers end a line there, and would find a message inside this.
      if (text.stripTrailing().indexOf('\r') >= 0) {
        throw new UnreadableRequestException("it has a carriage return before its end");
      }
      message = ClientMessage.read(JsonMembers.of(text));
    } catch (UnreadableRequestException e) {
      reject(JsonMembers.of(new String(line, UTF_8)), e);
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
      Route route = relay.fromClient(SESSION, CALLER, message, session, stillWanted);
      if (route instanceof Route.ToClient answer) {
        reply(answer.text());
      } else if (route instanceof Route.ToServer onward) {
        send(onward.text());
      }
    } catch (UnreadableRequestException e) {
      reject(message.body(), e);
    } catch (IOException e) {
      String cause = "The MCP server has closed its input";
      if (message.id() != null && relay.abandon(SESSION, message.id(), Outcome.failure(cause))) {
        reply(JsonRpc.failure(message.id(), cause));
      }
    }
  }

  private void reject(JsonMembers message, UnreadableRequestException cause) {
    services.notices().warnOnce(cause.getMessage(), "a message was dropped: " + cause.getMessage());
    boolean isNotification = message.fault() == null && message.has("method") && !message.has("id");
    if (!isNotification) {
      reply(JsonRpc.rejection(message, cause));
    }
  }

  private void readServer() {
    var lines = new BoundedLineReader(server.getInputStream(), McpRelay.MAX_ANSWER_BYTES);
    try {
      for (byte[] line = lines.next(); line != null; line = lines.next()) {
        String text = new String(line, UTF_8);
        boolean isProtocol = looksLikeProtocol(text.stripLeading());
        String changed = isProtocol ? relay.fromServer(SESSION, text) : null;
        PrintStream out = isProtocol ? client.out() : client.err();
        synchronized (out) {
          out.writeBytes(changed == null ? line : changed.getBytes(UTF_8));
          lines.copyRest(changed == null ? out : OutputStream.nullOutputStream());
          // A dying server's last line must not swallow the errors that follow it.
          if (changed == null
              ? !text.endsWith("\n") && line.length <= McpRelay.MAX_ANSWER_BYTES
              : !changed.endsWith("\n")) {
            out.write('\n');
          }
          out.flush();
        }
      }
    } catch (IOException e) {
      services.notices().say("the server's messages cannot be read: " + e.getMessage());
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
    return DaemonThreads.of("deliberate-mcp", work);
  }
}

package deliberate.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.harness.Jvm;
import host.console.RefundHost;
import java.io.IOException;
import java.io.OutputStream;

/** A running {@link RefundHost}. */
final class RefundApplication implements AutoCloseable {
  private final Jvm.Running host;
  private int calls;

  RefundApplication(Jvm jvm) {
    host = jvm.start(RefundHost.class);
  }

  /** Returns the id of the call's approval if it is refused, or else paid, failed or denied. */
  String call(String tool, String order, String user) throws IOException, InterruptedException {
    String tag = "<" + ++calls + ">";
    OutputStream in = host.process().getOutputStream();
    in.write((String.join(" ", tag, tool, order, user) + "\n").getBytes(UTF_8));
    in.flush();
    String out = host.awaitOutput("done-" + tag);
    return out.lines().filter(line -> line.startsWith(tag)).findFirst().get().split(" ", -1)[1];
  }

  /** Calls a tool until it ends so, since a process learns of a halt a moment after it is made. */
  boolean awaitEnd(String tool, String end) throws IOException, InterruptedException {
    for (int tries = 0; tries < 200; tries++) {
      if (call(tool, "any", "customer").equals(end)) {
        return true;
      }
      Thread.sleep(100);
    }
    return false;
  }

  @Override
  public void close() {
    host.close();
  }
}

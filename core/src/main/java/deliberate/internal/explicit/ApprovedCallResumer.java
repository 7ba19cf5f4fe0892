package deliberate.internal.explicit;

import deliberate.api.Approval;
import deliberate.api.Approvals;
import deliberate.api.CallRefusedException;
import deliberate.internal.tool.ToolSpelling;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One round of resuming a tool's approved calls. The gate picks one replica for each. */
final class ApprovedCallResumer implements Runnable {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(5);

  private static final String MISSPELT =
      "the listener for \"%s\" does not resume the approved calls of \"%s\";"
          + " if that is its tool, spell it so";

  private final ApiServices services;
  private final Approvals approvals;
  private final String tool;
  private final Approvals.Resumer<?, ?> body;
  private final @Nullable ClassLoader hostLoader = Thread.currentThread().getContextClassLoader();

  /** A refusal is recorded, so a call that the gate keeps refusing is tried ever less often. */
  private final Map<String, Pause> pauses = new HashMap<>();

  private record Pause(long since, Duration length) {}

  ApprovedCallResumer(
      ApiServices services, Approvals approvals, String tool, Approvals.Resumer<?, ?> body) {
    this.services = services;
    this.approvals = approvals;
    this.tool = tool;
    this.body = body;
  }

  @Override
  public void run() {
    List<Approval> ready = services.inbox().resumable();
    pauses.keySet().retainAll(ready.stream().map(Approval::id).collect(Collectors.toSet()));
    for (Approval approval : ready) {
      Pause pause = pauses.get(approval.id());
      String approved = approval.request().tool();
      if (!approved.equals(tool) && ToolSpelling.isMuchLike(tool, approved)) {
        services.notices().warnOnce("listener " + tool, MISSPELT.formatted(tool, approved));
      }
      if (approved.equals(tool)
          && !services.background().isStopped()
          && (pause == null || System.nanoTime() - pause.since() > pause.length().toNanos())) {
        Duration next = pause == null ? FIRST_PAUSE : pause.length().multipliedBy(2);
        pauses.put(approval.id(), new Pause(System.nanoTime(), next));
        resume(approval.id());
      }
    }
  }

  private void resume(String id) {
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    thread.setContextClassLoader(hostLoader);
    try {
      approvals.resume(id, body);
    } catch (CallRefusedException refused) {
      // Another replica has it, or the journal says what stopped it.
    } catch (Exception | LinkageError | AssertionError e) {
      String cause = services.journal().redaction().text(e.toString());
      services.notices().say("the approved call " + id + " failed: " + cause);
    } finally {
      thread.setContextClassLoader(own);
    }
  }
}

package deliberate.internal.engine;

import deliberate.internal.activepolicy.ActivePolicy;
import deliberate.internal.activepolicy.PolicySnapshot;
import deliberate.internal.event.EventSinks;
import deliberate.internal.fleet.ProcessStatus;
import deliberate.internal.gate.Reconciliation;
import deliberate.internal.journal.Journal;
import deliberate.internal.provenance.HostName;
import deliberate.internal.provenance.Version;
import deliberate.internal.run.CallScopes;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads this process's status for the inventory from the parts that know it. */
record OwnStatus(
    ActivePolicy policy,
    Journal journal,
    CallScopes scopes,
    Reconciliation reconciliation,
    @Nullable EventSinks events)
    implements Supplier<ProcessStatus> {

  @Override
  public ProcessStatus get() {
    PolicySnapshot now = policy.get();
    return new ProcessStatus(
        now.config().labels().get("service"),
        journal.redaction().text(scopes.process().task()),
        HostName.NAME,
        ProcessHandle.current().pid(),
        Version.NUMBER,
        now.text().digest(),
        now.enforces() ? "enforce" : "observe",
        journal.hooked(),
        reconciliation.unguardedCalls(),
        journal.gaps(),
        events == null ? 0 : events.dropped());
  }
}

package deliberate.internal.explicit;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.approval.AdmissionControl;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.gate.Gate;
import deliberate.internal.journal.Journal;
import deliberate.internal.link.Documents;
import deliberate.internal.run.CallScopes;
import deliberate.internal.thread.BackgroundTasks;
import deliberate.internal.yaml.YamlNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the explicit API needs. Beyond an adapter's work, it records decisions and answers
 * approvals.
 *
 * @param documents gives a library's own collection in the store, by name
 * @param decisions that section of the config, if it has one
 */
public record ApiServices(
    AdapterServices adapters,
    Journal journal,
    ApprovalInbox inbox,
    AdmissionControl admissions,
    Function<String, Documents> documents,
    BackgroundTasks background,
    @Nullable YamlNode decisions) {
  Gate gate() {
    return adapters.gate();
  }

  CallScopes scopes() {
    return adapters.scopes();
  }

  /** Reports a decision that could not be written, and throws if the policy fails closed. */
  void unwritable(IOException e) {
    journal.report(e);
    if (gate().failsClosed()) {
      throw new UncheckedIOException("the journal cannot be written: " + Journal.cause(e), e);
    }
  }
}

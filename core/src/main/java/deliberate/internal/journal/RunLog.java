package deliberate.internal.journal;

import deliberate.api.Outcome;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.format.PolicyText;
import deliberate.internal.journal.format.RedactedFork;
import deliberate.internal.journal.format.RunConstants;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one run. Its file is made with the first line; if that file has been sealed, the
 * next line opens a linked one. Safe for many threads.
 */
public final class RunLog {
  private final Journal journal;
  private final String id;
  private final RunConstants constants = new RunConstants();
  private volatile @Nullable RunFile file;
  private volatile @Nullable PolicyText keptPolicy;
  private @Nullable Outcome ended;

  RunLog(Journal journal, String id) {
    this.journal = journal;
    this.id = id;
  }

  /** The id of its first file. */
  public String id() {
    return id;
  }

  /** The id of its latest file. */
  public String currentId() {
    RunFile latest = file;
    return latest == null ? id : latest.id;
  }

  /** Makes the file now, for a run that is recorded even if it has no forks. */
  public synchronized void open(String task) throws IOException {
    if (file == null) {
      file = journal.open(id, task, null);
    }
  }

  /** Writes down that a call is about to start. If this throws, the call must not start. */
  public Intent intendCall(Fork fork) throws IOException {
    return intend(fork, true);
  }

  /** Writes down a decision that the run's end does not wait for. */
  public Intent intendDecision(Fork fork) throws IOException {
    return intend(fork, false);
  }

  /** Writes a line whose outcome is known already. */
  public void record(Fork fork, Outcome outcome) throws IOException {
    Intent intent = reserve(fork, true);
    intent.file.write(intent, outcome, null);
  }

  public void end(Outcome outcome) {
    RunFile last;
    synchronized (this) {
      if (ended != null) {
        return;
      }
      ended = outcome;
      last = file;
    }
    if (last != null) {
      last.end(outcome, false);
    }
  }

  private Intent intend(Fork fork, boolean isCall) throws IOException {
    Intent intent = reserve(fork, isCall);
    try {
      journal.intents.add(
          fork.id(), intent.draft.intent(), journal.forces(intent.draft.important), intent.began);
    } catch (IOException e) {
      intent.withdraw();
      throw e;
    }
    return intent;
  }

  private RedactedFork draft(Fork fork) {
    return new RedactedFork(
        fork, currentId(), journal.redaction(), journal.provenance(), constants);
  }

  @SuppressWarnings("ReferenceEquality")
  private Intent reserve(Fork fork, boolean isCall) throws IOException {
    PolicyText policy = fork.policy();
    if (policy != null && policy != keptPolicy) {
      journal.keep(policy);
      keptPolicy = policy;
    }
    RedactedFork draft = draft(fork);
    Intent reserved = null;
    boolean late;
    synchronized (this) {
      while (reserved == null) {
        if (!draft.runId.equals(currentId())) {
          draft = draft(fork);
        }
        reserved = file == null ? null : file.reserve(draft, isCall);
        if (reserved == null) {
          if (file != null && policy != null) {
            // The folder may have been emptied, along with the file that has ended.
            journal.keep(policy);
          }
          file =
              file == null
                  ? journal.open(id, fork.task(), null)
                  : journal.open(journal.ids().next("run"), fork.task(), file.id);
        }
      }
      late = ended != null || journal.isClosed();
    }
    if (late && isCall) {
      // Nobody is left to end this file, so it ends with its call.
      reserved.file.end(Outcome.unknown("A call came after its run had ended"), false);
    }
    return reserved;
  }
}

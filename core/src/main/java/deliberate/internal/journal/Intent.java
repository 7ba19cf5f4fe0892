package deliberate.internal.journal;

import deliberate.api.Outcome;
import deliberate.internal.journal.format.RedactedFork;
import deliberate.internal.journal.shipping.RunShipper;
import org.jspecify.annotations.Nullable;

/** A fork that is safe in the intent log and waits for its outcome. */
public final class Intent {
  final RedactedFork draft;

  /** A seal waits for a call; it writes anything else as unknown. */
  final boolean isCall;

  final long began;
  final RunFile file;

  Intent(RunFile file, RedactedFork draft, boolean isCall, long began) {
    this.began = began;
    this.file = file;
    this.draft = draft;
    this.isCall = isCall;
  }

  /**
   * Writes the fork, and says whether this was its first outcome. It never throws: by now the
   * effect has happened, so a failed write is reported and tried again later.
   */
  public boolean complete(Outcome outcome) {
    return file.complete(this, outcome, (System.nanoTime() - began) / 1_000_000);
  }

  /**
   * Adds what was masked or withheld, if anything was. It must hold no value, as it is not
   * redacted.
   */
  public void describeResult(@Nullable Object json) {
    draft.describeResult(json);
  }

  /** Commits it to the fleet's store too, so that it outlives this machine's disk. */
  public void commitTo(RunShipper shipper) {
    shipper.commitIntent(file.id, draft.intent().toString().stripTrailing());
  }

  /** Gives up the fork because another will tell of it. False if it is already written. */
  public boolean withdraw() {
    return file.withdraw(this);
  }
}

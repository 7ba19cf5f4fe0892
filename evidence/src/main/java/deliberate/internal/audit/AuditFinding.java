package deliberate.internal.audit;

import deliberate.internal.text.JsonFields;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that an audit has to say.
 *
 * @param run null if it is about the ledger itself
 */
public record AuditFinding(Kind kind, @Nullable String run, String detail) {
  public enum Kind {
    MISSING(true),
    CHANGED(true),
    UNLISTED(true),
    /** None of the given keys sealed it. */
    UNSIGNED(true),
    /** A prune or an erasure that no event accounts for. */
    UNEXPLAINED(true),
    /** The ledger does not fit a checkpoint, or the checkpoint cannot be trusted. */
    LEDGER(true),
    PRUNED(false),
    ERASED(false),
    ADOPTED(false),
    NOTE(false);

    public final boolean isAlarm;

    Kind(boolean isAlarm) {
      this.isAlarm = isAlarm;
    }

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public JsonFields json() {
    return new JsonFields()
        .with("finding", kind.word())
        .withOptional("run_id", run)
        .with("ok", !kind.isAlarm)
        .with("detail", detail);
  }
}

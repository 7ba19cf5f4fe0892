package deliberate.internal.event;

import deliberate.api.Outcome;
import deliberate.internal.config.EventType;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.RunLog;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.format.RecordContext;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Records each answer, expiry and halt as a run of one line, by the process that made it.
 *
 * @param sinks null if the config has no {@code events}
 */
public record EventRecorder(Journal journal, @Nullable EventSinks sinks) {

  /** Starts the line; the caller says through {@link Fork#event} what happened. */
  public Fork line(RecordContext context) {
    return journal.fork(context, "store");
  }

  /** Never throws, since the change that the line tells of has been made. */
  public void record(Fork line, @Nullable String reason) {
    RunLog run = journal.newRun();
    try {
      run.record(line, Outcome.success(reason));
    } catch (IOException e) {
      journal.report(e);
    }
    run.end(Outcome.success(null));
    if (sinks != null) {
      EventType type = typeOf(line);
      if (type != null) {
        sinks.publish(type, line, run.id(), "reason", reason);
      }
    }
  }

  /** Null for an approval's line, since its events carry the whole approval. */
  private static @Nullable EventType typeOf(Fork line) {
    return switch (line.type()) {
      case "halt" -> EventType.HALT_STARTED;
      case "unhalt" -> EventType.HALT_ENDED;
      case "tool_changed" -> EventType.TOOL_CHANGED;
      case "policy_changed" -> EventType.POLICY_CHANGED;
      default -> null;
    };
  }
}

package deliberate.internal.replay;

import deliberate.internal.check.RunReport;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.text.VisibleText;
import org.jspecify.annotations.Nullable;

/** A record in a replay. Forks are numbered from 1; any other record has 0. */
public record TimelineEntry(RunReport run, ParsedRecord line, long number) {
  public String tone() {
    return RecordDescription.tone(line).cssClass();
  }

  public String call() {
    return VisibleText.clip(RecordDescription.call(line), 160);
  }

  public @Nullable String why() {
    String why = RecordDescription.why(line, run);
    return why == null ? null : VisibleText.clip(why, 300);
  }

  /** What a record that is no fork says. */
  public String event() {
    return line.isSeal() ? RecordDescription.ending(line) : RecordDescription.event(line);
  }
}

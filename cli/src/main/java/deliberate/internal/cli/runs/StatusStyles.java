package deliberate.internal.cli.runs;

import deliberate.internal.check.RunIntegrity;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.replay.RecordDescription;

/** The colour of each state. */
final class StatusStyles {
  private StatusStyles() {}

  static TextStyle of(RunIntegrity integrity) {
    return switch (integrity) {
      case SIGNED, SEALED -> TextStyle.GOOD;
      case OPEN, UNCHAINED -> TextStyle.WARNING;
      case BROKEN -> TextStyle.BAD;
    };
  }

  static TextStyle of(RecordDescription.Tone tone) {
    return switch (tone) {
      case STOPPED -> TextStyle.BAD;
      case HELD, FAILED, UNKNOWN -> TextStyle.WARNING;
      case FINE -> TextStyle.GOOD;
    };
  }
}

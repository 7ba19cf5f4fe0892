package deliberate.internal.cli.runs;

import deliberate.internal.check.Integrity;
import deliberate.internal.cli.Style;
import deliberate.internal.replay.Story;

/** The colour of each state. */
final class Styles {
  private Styles() {}

  static Style of(Integrity integrity) {
    return switch (integrity) {
      case SIGNED, SEALED -> Style.GOOD;
      case OPEN, UNCHAINED -> Style.WARNING;
      case BROKEN -> Style.BAD;
    };
  }

  static Style of(Story.Tone tone) {
    return switch (tone) {
      case STOPPED -> Style.BAD;
      case HELD, FAILED, UNKNOWN -> Style.WARNING;
      case FINE -> Style.GOOD;
    };
  }
}

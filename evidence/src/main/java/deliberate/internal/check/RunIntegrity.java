package deliberate.internal.check;

import deliberate.internal.text.Tone;
import java.util.Locale;

/** How far a run's lines vouch for each other. */
public enum RunIntegrity {
  SIGNED(Tone.FINE, "The chain holds, and the seal is signed"),
  SEALED(Tone.FINE, "The chain holds, and the run is sealed"),
  OPEN(Tone.UNKNOWN, "The chain holds so far, but the run is not sealed"),
  UNCHAINED(Tone.UNKNOWN, "The file has no chain, so a change would not show"),
  BROKEN(Tone.STOPPED, "The chain is broken: the file was changed after it was written");

  public final Tone tone;
  public final String sentence;

  RunIntegrity(Tone tone, String sentence) {
    this.tone = tone;
    this.sentence = sentence;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}

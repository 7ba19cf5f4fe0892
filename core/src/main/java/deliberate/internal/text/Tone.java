package deliberate.internal.text;

import java.util.Locale;

/** How much attention something deserves. Pages and the terminal colour it by this. */
public enum Tone {
  STOPPED,
  HELD,
  FAILED,
  UNKNOWN,
  FINE;

  public String cssClass() {
    return name().toLowerCase(Locale.ROOT);
  }
}

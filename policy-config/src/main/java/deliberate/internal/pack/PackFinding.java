package deliberate.internal.pack;

import org.jspecify.annotations.Nullable;

/**
 * What a pack makes of a call. A reason names the kind of thing found and quotes no whole value.
 */
public sealed interface PackFinding {
  static PackFinding nothing() {
    return new Nothing();
  }

  /** A match for this reason, or nothing if there is none. */
  static PackFinding of(@Nullable String reason) {
    return reason == null ? nothing() : new Match(reason);
  }

  /** The call is none of the pack's business. */
  record Nothing() implements PackFinding {}

  /**
   * The call does what the pack guards against.
   *
   * @param line the file and number of the line that matched, or "" if no line did
   */
  record Match(String reason, String line) implements PackFinding {
    public Match(String reason) {
      this(reason, "");
    }
  }

  /**
   * The call may well be meant, but would cost much if it is not. By default a person is asked.
   *
   * @param doubt set if a part of the call cannot be inspected, too
   */
  record Risk(String reason, @Nullable Unknown doubt) implements PackFinding {
    public Risk(String reason) {
      this(reason, null);
    }
  }

  /** Part of the call cannot be inspected. */
  record Unknown(String reason) implements PackFinding {}

  /** The graver of the two, or this one if they are alike. */
  default PackFinding or(PackFinding other) {
    if (this instanceof Risk risk && other instanceof Unknown doubt) {
      return new Risk(risk.reason(), doubt);
    } else if (this instanceof Unknown && other instanceof Risk) {
      return other.or(this);
    }
    return this instanceof Nothing || (!(this instanceof Match) && other instanceof Match)
        ? other
        : this;
  }
}

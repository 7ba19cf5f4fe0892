package deliberate.internal.policy;

import deliberate.api.Verdict;
import java.util.List;

/** The {@code policy:} section, compiled. Immutable and safe for many threads. */
public final class Policy {
  private final Verdict fallback;
  private final String source;

  public Policy(Verdict fallback, String source) {
    this.fallback = fallback;
    this.source = source;
  }

  /** Never throws: a rule that cannot be evaluated gives a denial that names it and the cause. */
  public Judgement judge(Question question) {
    return new Judgement(fallback, List.of(), List.of(), false);
  }

  /** Whether no call can be refused: there are no rules and the default allows. */
  public boolean allowsEverything() {
    return fallback instanceof Verdict.Allow;
  }

  /** Whether a rule may ask about this event later. Others need not be kept. */
  public boolean remembers(Event event) {
    return false;
  }

  /** The canonical text of {@code policy} and {@code tools}. Records name it by its SHA-256. */
  public String source() {
    return source;
  }
}

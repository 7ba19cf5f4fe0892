package deliberate.internal.journal.format;

import deliberate.api.Alternative;
import deliberate.api.Decision;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reasons given for a choice. All of it is self-report. */
public record Deliberation(
    @Nullable String action,
    String reasoning,
    List<Alternative> alternatives,
    @Nullable Double confidence,
    List<String> contextRefs,
    List<String> signals) {

  /** With no references or signals, which only an application gives. */
  public Deliberation(
      @Nullable String action, String why, List<Alternative> others, @Nullable Double confidence) {
    this(action, why, others, confidence, List.of(), List.of());
  }

  public static Deliberation of(Decision decision) {
    return new Deliberation(
        decision.action(),
        decision.reasoning(),
        decision.alternatives(),
        decision.confidence(),
        decision.contextRefs(),
        decision.signals());
  }
}

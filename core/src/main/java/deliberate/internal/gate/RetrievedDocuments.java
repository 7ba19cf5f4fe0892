package deliberate.internal.gate;

import deliberate.api.Outcome;
import deliberate.internal.activepolicy.ActivePolicy;
import deliberate.internal.activepolicy.PolicySnapshot;
import deliberate.internal.call.Call;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.step.EntryTerms;
import deliberate.internal.gate.step.GatedCall;
import deliberate.internal.gate.step.MaskStep;
import deliberate.internal.gate.step.RecordStep;
import deliberate.internal.gate.step.Step;
import deliberate.internal.policy.ResultRules;
import deliberate.internal.run.CallScope;
import java.util.List;
import java.util.Map;

/**
 * Applies {@code results:} to the documents that a framework adds to a user's message. No model
 * asked for them, so no rule for calls is asked, and they get a fork only if an entry matched.
 */
public final class RetrievedDocuments {
  private static final String TOOL = ResultRules.DOCUMENTS;

  private final ActivePolicy policy;
  private final GateParts parts;
  private final Pipeline pipeline;

  RetrievedDocuments(ActivePolicy policy, GateParts parts) {
    this.policy = policy;
    this.parts = parts;
    List<Step> steps =
        List.of(
            new RecordStep(parts.journal(), null, parts.notices()),
            new MaskStep(parts.masked(), parts.memory(), parts.notices()));
    pipeline = new Pipeline(steps, parts.warnings());
  }

  public boolean areChecked() {
    var results = policy.get().rules().results();
    return results.firstFor(TOOL, null, true) != null
        || results.firstFor(TOOL, null, false) != null;
  }

  /** What the model gets in place of {@code augmented}. The user's own words stay as they are. */
  @SuppressWarnings("ReferenceEquality")
  public String check(String source, CallScope scope, String own, String augmented) {
    if (augmented.equals(own)) {
      return augmented;
    }
    // Words that also stand elsewhere may be a part of a value in a document.
    int at =
        own.isBlank()
            ? -1
            : augmented.startsWith(own)
                ? 0
                : augmented.indexOf(own) == augmented.lastIndexOf(own)
                    ? augmented.indexOf(own)
                    : -1;
    List<String> around =
        at < 0
            ? List.of(augmented)
            : List.of(augmented.substring(0, at), augmented.substring(at + own.length()));
    PolicySnapshot snapshot = policy.get();
    var call =
        new GatedCall(
            Call.of(source, TOOL, null, SentArguments.of(Map.of())).inHookedLoop(),
            scope,
            snapshot,
            EntryTerms.of(EntryTerms.Kind.ORDINARY, null),
            null,
            scope.fork(parts.journal(), source));
    var read = new ToolResult(Outcome.success(null), around, null);
    ToolResult passed = pipeline.after(call, read);
    if (call.hasResultNotes()) {
      var unused = pipeline.before(call);
      pipeline.ended(call, Outcome.success(passed.text().strip()));
    }
    if (passed == read) {
      return augmented;
    }
    return passed.masker() == null
        ? own + "\n\n" + passed.text()
        : String.join(own, passed.texts());
  }
}

package deliberate.decision;

import static deliberate.internal.decision.Keywords.keyword;

import deliberate.api.Alternative;
import deliberate.decision.DecisionProvider.Proposal;
import deliberate.decision.DecisionResult.Candidate;
import deliberate.decision.DecisionResult.Confidence;
import deliberate.decision.DecisionResult.Evidence;
import deliberate.internal.link.DecisionLink;
import deliberate.internal.provider.ClippedText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Makes a result's parts from what the judge said, and a journal's record from a result. */
final class ResultMapper {
  private static final int MOST_CHARS = 2000;

  private ResultMapper() {}

  /** The judge's choice first, then by score. */
  static List<Candidate> candidates(List<String> choices, Proposal proposal) {
    List<Candidate> all =
        new ArrayList<>(
            List.of(new ResultParts.Candidate(proposal.choice(), ChoiceMargins.score(proposal))));
    choices.stream()
        .filter(choice -> !choice.equals(proposal.choice()))
        .sorted(Comparator.comparing(choice -> -proposal.scores().getOrDefault(choice, -1.0)))
        .forEach(
            choice -> all.add(new ResultParts.Candidate(choice, proposal.scores().get(choice))));
    return List.copyOf(all);
  }

  static List<Alternative> alternatives(List<Candidate> candidates) {
    Candidate best = candidates.get(0);
    List<Alternative> lost = new ArrayList<>();
    for (Candidate one : candidates.subList(1, candidates.size())) {
      String why =
          one.score() == null
              ? "the judge preferred " + best.choice()
              : "scored " + ChoiceMargins.round(one.score()) + " against " + best.score();
      lost.add(new Alternative(one.choice(), why, one.score()));
    }
    return List.copyOf(lost);
  }

  static List<Alternative> overridden(DecisionResult<String> was, String choice) {
    List<Alternative> lost = new ArrayList<>();
    lost.add(
        new Alternative(
            was.decision(), "a person chose " + choice, was.candidates().get(0).score()));
    was.alternatives().stream().filter(one -> !one.action().equals(choice)).forEach(lost::add);
    return List.copyOf(lost);
  }

  static Confidence calibrated(Confidence raw, @Nullable Calibration calibration) {
    OptionalDouble seen =
        calibration == null ? OptionalDouble.empty() : calibration.apply(raw.value());
    return seen.isEmpty()
        ? raw
        : new ResultParts.Confidence(
            seen.getAsDouble(), Confidence.Type.CALIBRATED, true, raw.value(), raw.components());
  }

  /** Each value is redacted under the path that it came from, since a key can mark a secret. */
  static List<Evidence> redactedEvidence(EvidenceScores evidenceScores, DecisionLink link) {
    List<Evidence> shown = new ArrayList<>();
    for (int i = 0; i < evidenceScores.evidence().size(); i++) {
      Evidence one = evidenceScores.evidence().get(i);
      Object value = one.value();
      if (value != null && !(value instanceof Boolean)) {
        for (String key :
            evidenceScores.definition().projections().get(i).from().split("\\.", -1)) {
          value = redact(link, key, value);
        }
      }
      shown.add(new ResultParts.Evidence(one.key(), value, one.relevance(), one.gap()));
    }
    return List.copyOf(shown);
  }

  /** Text from a model, handler or person: redacted, then cut short. */
  static String redactedText(DecisionLink link, String text) {
    return ClippedText.of(String.valueOf(redact(link, "text", text)), MOST_CHARS);
  }

  static DecisionLink.Choice forJournal(
      DecisionResult<String> result,
      StoredDecision.Pending pending,
      @Nullable Map<String, @Nullable Object> arguments) {
    DecisionResult.Review review = result.hitl();
    boolean overridden = review != null && !review.proposed().equals(result.decision());
    Map<String, @Nullable Object> summary = new LinkedHashMap<>();
    summary.put("name", result.provenance().name());
    summary.put("version", result.provenance().version());
    summary.put("agent", result.provenance().agent());
    summary.put("risk", keyword(result.risk()));
    summary.put("strategy", keyword(result.strategy()));
    summary.put("provider", result.provider());
    summary.put("outcome", keyword(result.policy().outcome()));
    summary.put(
        "evidence", result.evidence().isEmpty() ? null : EvidenceScores.values(result.evidence()));
    summary.put("receipt_id", result.execution().receiptId());
    summary.values().removeIf(Objects::isNull);
    Confidence.Type type = result.confidenceDetail().type();
    return new DecisionLink.Choice(
        pending.asker(),
        result.provenance().objective(),
        result.decision(),
        review != null && overridden
            ? "A person chose it in place of "
                + review.proposed()
                + (review.reason() == null ? "" : ": " + review.reason())
            : result.reasoning(),
        result.alternatives(),
        overridden ? null : result.confidence(),
        type == Confidence.Type.SELF_REPORTED ? "self_report" : keyword(type),
        pending.irreversible(),
        result.id().isEmpty() ? null : result.id(),
        arguments,
        summary);
  }

  private static @Nullable Object redact(DecisionLink link, String key, @Nullable Object value) {
    return link.redact(Collections.singletonMap(key, value)).values().iterator().next();
  }
}

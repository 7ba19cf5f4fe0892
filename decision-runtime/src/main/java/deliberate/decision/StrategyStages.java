package deliberate.decision;

import static deliberate.internal.decision.Keywords.keyword;

import deliberate.decision.DecisionProvider.Proposal;
import deliberate.decision.DecisionProvider.Question;
import deliberate.decision.DecisionResult.Confidence;
import deliberate.decision.DecisionResult.Critic.Verdict;
import deliberate.decision.DecisionResult.Evidence;
import deliberate.decision.DecisionResult.Shadow;
import deliberate.decision.DecisionResult.Step;
import deliberate.decision.ResultParts.Critic;
import deliberate.internal.decision.ConfidenceFactor;
import deliberate.internal.definition.Definition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One pass through a strategy's stages. */
final class StrategyStages {
  private static final double LEAST_MARGIN = 0.15;
  private static final double LEAST_SCORE = 0.5;

  /** A lead this wide costs no confidence. */
  private static final double CLEAR_MARGIN = 0.5;

  private final DecisionPlan plan;
  private final EvidenceScores evidenceScores;
  private final Question question;
  private final List<Step> trace = new ArrayList<>();
  private ResultParts.Cost cost = ResultParts.Cost.NONE;
  private @Nullable String outage;

  StrategyStages(DecisionPlan plan, EvidenceScores evidenceScores, Question question) {
    this.plan = plan;
    this.evidenceScores = evidenceScores;
    this.question = question;
  }

  JudgedChoice run(BuilderSettings settings, String provider, List<DecisionProvider> shadows) {
    DecisionProvider named = settings.provider(provider);
    if (plan.byRules()) {
      return byRules();
    }
    DecisionProvider model = provider.equals(BuilderSettings.NATIVE) ? settings.model() : null;
    var asked = shadows.stream().map(s -> ProviderCalls.start(s, question)).toList();
    return judge(
        model != null ? model : named, model != null, null, () -> reported(shadows, asked));
  }

  private JudgedChoice byRules() {
    DecisionRuleMatcher matcher = new DecisionRuleMatcher(plan, evidenceScores, null, 0);
    Definition.Rule rule = matcher.first(plan.definition().rules());
    if (rule == null) {
      trace.add(new ResultParts.Step("rules", "no rule picks a choice" + matcher.passedOver()));
      return judge(new HeuristicJudge(), false, matcher.fault(), List::of);
    }
    String why = DecisionRuleMatcher.reason("rule", rule);
    Confidence.Type type = Confidence.Type.HEURISTIC;
    return new JudgedChoice(
        Proposal.of(rule.then(), 1, why).withType(type),
        new ResultParts.Confidence(1, type, false, 1, Map.of()),
        null,
        null,
        null,
        ResultParts.Cost.NONE,
        List.of(new ResultParts.Step("rules", why)),
        List.of());
  }

  private JudgedChoice judge(
      DecisionProvider judge,
      boolean fallsBack,
      @Nullable String fault,
      Supplier<List<Shadow>> shadows) {
    int found = evidenceScores.evidence().size() - evidenceScores.gaps().size();
    note("evidence", found + " of " + evidenceScores.evidence().size() + " found");
    note("candidates", plan.choices().size() + " scored");
    Proposal proposal = propose(judge, fallsBack);
    String chooser = outage == null ? judge.name() : outage + "; the heuristic";
    note("judge", chooser + " chose " + proposal.choice());
    Critic critic = null;
    if (plan.stages().contains("critic")) {
      critic = critic(proposal);
      critic = fallsBack && outage == null ? harsher(critic, judge, proposal) : critic;
      note("critic", keyword(critic.verdict()) + ": " + critic.reason());
    }
    Confidence confidence = confidence(proposal, critic);
    note("confidence", String.valueOf(confidence.value()));
    List<String> doubts = new ArrayList<>();
    if (outage != null) {
      doubts.add(outage + ", so the heuristic took its place");
    }
    String doubt =
        evidenceScores.doubt() != null ? evidenceScores.doubt() : ChoiceMargins.doubt(proposal);
    if (doubt != null) {
      doubts.add(doubt);
    }
    return new JudgedChoice(
        proposal,
        confidence,
        critic,
        doubts.isEmpty() ? null : String.join("; ", doubts),
        fault,
        cost,
        List.copyOf(trace),
        shadows.get());
  }

  private Proposal propose(DecisionProvider judge, boolean fallsBack) {
    try {
      Proposal proposal = ProviderCalls.ask(judge, question);
      cost = cost.plus(proposal.cost());
      return proposal;
    } catch (DecisionException e) {
      if (!fallsBack || !ProviderCalls.isOutage(e)) {
        throw e;
      }
      outage = e.getMessage();
      return new HeuristicJudge().propose(question);
    }
  }

  private Critic critic(Proposal proposal) {
    Double margin = ChoiceMargins.of(proposal);
    if (!evidenceScores.gaps().isEmpty()) {
      List<String> keys = evidenceScores.gaps().stream().map(Evidence::key).toList();
      return new Critic(Verdict.INCONCLUSIVE, "missing " + String.join(", ", keys));
    }
    if (margin != null && margin < LEAST_MARGIN) {
      return new Critic(Verdict.CHALLENGE, "the lead is only " + margin);
    }
    return ChoiceMargins.score(proposal) < LEAST_SCORE
        ? new Critic(Verdict.CHALLENGE, "the score is only " + ChoiceMargins.score(proposal))
        : new Critic(Verdict.CONFIRM, "the choice stands clear of the others");
  }

  private Critic harsher(Critic own, DecisionProvider model, Proposal proposal) {
    try {
      Proposal second = ProviderCalls.critique(model, question, proposal).orElse(null);
      if (second == null) {
        return own;
      }
      cost = cost.plus(second.cost());
      Verdict verdict = ChoiceNames.constant(Verdict.class, second.choice());
      return verdict.compareTo(own.verdict()) > 0 ? new Critic(verdict, second.reasoning()) : own;
    } catch (DecisionException e) {
      if (!ProviderCalls.isOutage(e)) {
        throw e;
      }
      outage = "as the critic, " + e.getMessage();
      return own;
    }
  }

  /** The judge's own confidence, which each weak signal can lower and none can raise. */
  private Confidence confidence(Proposal proposal, @Nullable Critic critic) {
    Map<String, Double> components = new LinkedHashMap<>();
    Double margin = ChoiceMargins.of(proposal);
    if (plan.stages().contains("confidence")) {
      if (margin != null) {
        components.put("separation", Math.max(0, Math.min(1, margin / CLEAR_MARGIN)));
      }
      if (evidenceScores.coverage() != null) {
        components.put("evidence_coverage", evidenceScores.coverage());
      }
      if (critic != null) {
        components.put(
            "critic_agreement",
            switch (critic.verdict()) {
              case CONFIRM -> 1.0;
              case INCONCLUSIVE -> 0.5;
              case CHALLENGE -> 0.0;
            });
      }
    }
    double value = proposal.confidence();
    for (double signal : components.values()) {
      value *= ConfidenceFactor.of(signal);
    }
    value = ChoiceMargins.round(value);
    components.put("provider", ChoiceMargins.round(proposal.confidence()));
    return new ResultParts.Confidence(
        value, proposal.type(), false, value, Collections.unmodifiableMap(components));
  }

  private static List<Shadow> reported(
      List<DecisionProvider> shadows, List<Future<Proposal>> asked) {
    List<Shadow> reported = new ArrayList<>();
    for (int i = 0; i < shadows.size(); i++) {
      String name = shadows.get(i).name();
      try {
        Proposal proposal = ProviderCalls.await(asked.get(i));
        reported.add(new ResultParts.Shadow(name, proposal.choice(), proposal.confidence(), null));
      } catch (DecisionException e) {
        reported.add(new ResultParts.Shadow(name, null, null, e.getMessage()));
      }
    }
    return List.copyOf(reported);
  }

  private void note(String stage, String note) {
    if (plan.stages().contains(stage)) {
      trace.add(new ResultParts.Step(stage, note));
    }
  }
}

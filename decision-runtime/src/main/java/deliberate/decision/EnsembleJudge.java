package deliberate.decision;

import deliberate.decision.DecisionResult.Confidence;
import deliberate.decision.Providers.Vote;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Several judges as one. Its confidence is the weighted mean of what each member puts behind the
 * winner, so a dissenter or a member that failed counts as zero.
 */
record EnsembleJudge(
    String name, Vote vote, List<DecisionProvider> members, Map<String, Double> weights)
    implements DecisionProvider {
  EnsembleJudge {
    members = List.copyOf(members);
    weights = Map.copyOf(weights);
    if (members.isEmpty()) {
      throw DecisionException.invalid("ensemble " + name + " has no members");
    }
    List<String> names = members.stream().map(DecisionProvider::name).toList();
    for (Map.Entry<String, Double> weight : weights.entrySet()) {
      if (!names.contains(weight.getKey())
          || !(weight.getValue() > 0 && weight.getValue() <= 1e6)) {
        String fault = "the weight of \"%s\" must be above 0, at most 1000000, and for one of %s";
        throw DecisionException.invalid(fault.formatted(weight.getKey(), names));
      }
    }
  }

  @Override
  public Proposal propose(Question question) {
    var asked = members.stream().map(m -> ProviderCalls.start(m, question)).toList();
    double total = members.stream().mapToDouble(this::weight).sum();
    Map<String, Double> votes = new HashMap<>();
    Map<String, Double> backing = new HashMap<>();
    List<String> said = new ArrayList<>();
    List<DecisionException> failures = new ArrayList<>();
    String memberDoubt = null;
    ResultParts.Cost cost = ResultParts.Cost.NONE;
    for (int i = 0; i < members.size(); i++) {
      DecisionProvider member = members.get(i);
      try {
        Proposal one = ProviderCalls.await(asked.get(i));
        cost = cost.plus(one.cost());
        if (ChoiceMargins.doubt(one) != null) {
          said.add(member.name() + " abstained");
          memberDoubt = member.name() + ": " + ChoiceMargins.doubt(one);
        } else {
          said.add(member.name() + " chose " + one.choice());
          votes.merge(one.choice(), weight(member), Double::sum);
          backing.merge(one.choice(), weight(member) * one.confidence(), Double::sum);
        }
      } catch (DecisionException e) {
        if (!ProviderCalls.isOutage(e)) {
          throw e;
        }
        said.add(member.name() + " failed");
        failures.add(e);
      }
    }
    if (failures.size() == members.size()) {
      throw failures.get(0);
    }
    Map<String, Double> scores = new HashMap<>();
    for (String choice : question.choices()) {
      double share = (vote == Vote.WEIGHTED ? backing : votes).getOrDefault(choice, 0.0) / total;
      scores.put(choice, Math.min(1, share));
    }
    var winner = question.choices().stream().max(Comparator.comparing(scores::get)).orElseThrow();
    double forWinner = votes.getOrDefault(winner, 0.0);
    String summary = String.join("; ", said);
    String doubt = null;
    if (!failures.isEmpty()) {
      doubt = failures.get(0).getMessage();
    } else if (votes.isEmpty()) {
      doubt = memberDoubt;
    } else if (needsAll(question.risk()) && forWinner < total) {
      doubt = "the ensemble is not unanimous: " + summary;
    } else if (vote != Vote.WEIGHTED && 2 * forWinner <= total) {
      doubt = "the ensemble has no majority: " + summary;
    }
    double confidence = Math.min(1, backing.getOrDefault(winner, 0.0) / total);
    return Proposal.of(winner, confidence, summary)
        .withType(Confidence.Type.ENSEMBLE)
        .withScores(scores)
        .withCost(cost)
        .withDoubt(doubt);
  }

  private boolean needsAll(Risk risk) {
    return vote == Vote.UNANIMOUS
        || (vote == Vote.RISK_SENSITIVE && risk.compareTo(Risk.HIGH) >= 0);
  }

  private double weight(DecisionProvider member) {
    return weights.getOrDefault(member.name(), 1.0);
  }
}

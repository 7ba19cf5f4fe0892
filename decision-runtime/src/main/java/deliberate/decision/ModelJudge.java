package deliberate.decision;

import static deliberate.internal.decision.Keywords.keyword;

import deliberate.decision.DecisionResult.Evidence;
import deliberate.internal.provider.JudgePrompt;
import deliberate.internal.provider.ModelAnswer;
import deliberate.internal.provider.ModelException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A model as judge and critic, whatever carries the prompt to it. */
record ModelJudge(String name, Function<JudgePrompt, ModelAnswer> model, @Nullable Prices prices)
    implements DecisionProvider {
  /** Dollars a million tokens. */
  record Prices(double input, double output) {
    double of(ModelAnswer answer) {
      return (answer.inputTokens() * input + answer.outputTokens() * output) / 1e6;
    }
  }

  /** Runs code that deals with a model, and gives its failure as the API's own exception. */
  static <T> T translated(Supplier<T> work) {
    try {
      return work.get();
    } catch (ModelException e) {
      throw new DecisionException(
          DecisionException.Code.valueOf(e.kind.name()),
          String.valueOf(e.getMessage()),
          e.getCause());
    }
  }

  @Override
  public Proposal propose(Question question) {
    String task = "Make one decision. " + objective(question);
    return ask(new JudgePrompt(task, question.choices(), data(question)));
  }

  @Override
  public Optional<Proposal> critique(Question question, Proposal proposal) {
    String task =
        "You are the critic of a decision. Confirm the proposed choice if the data supports it,"
            + " challenge it if another is better, and say inconclusive if the data cannot tell. "
            + objective(question);
    Map<String, @Nullable Object> data = data(question);
    data.put("options", question.choices());
    data.put("proposed", proposal.choice());
    return Optional.of(ask(new JudgePrompt(task, ProviderCalls.VERDICTS, data)));
  }

  Proposal ask(JudgePrompt prompt) {
    ModelAnswer answer = translated(() -> model.apply(prompt));
    Double usd = prices == null ? null : prices.of(answer);
    Proposal proposal =
        Proposal.of(answer.choice(), answer.confidence(), answer.reasoning())
            .withCost(new ResultParts.Cost(answer.inputTokens(), answer.outputTokens(), usd));
    return answer.probabilities() == null
        ? proposal.withType(DecisionResult.Confidence.Type.SELF_REPORTED)
        : proposal.withScores(answer.probabilities());
  }

  private static String objective(Question question) {
    return "Its risk is " + keyword(question.risk()) + ". Its objective: " + question.objective();
  }

  private static Map<String, @Nullable Object> data(Question question) {
    Map<String, @Nullable Object> evidence = new LinkedHashMap<>();
    for (Evidence one : question.evidence()) {
      evidence.put(one.key(), one.value());
    }
    Map<String, @Nullable Object> data = new LinkedHashMap<>();
    data.put("state", question.state());
    if (!evidence.isEmpty()) {
      data.put("evidence", evidence);
    }
    return data;
  }
}

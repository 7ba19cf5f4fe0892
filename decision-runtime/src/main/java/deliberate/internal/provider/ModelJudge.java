package deliberate.internal.provider;

import deliberate.decision.DecisionProvider;
import deliberate.decision.DecisionResult.Evidence;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A model as judge and critic, whatever carries the prompt to it. */
public record ModelJudge(String name, Function<JudgePrompt, Proposal> model)
    implements DecisionProvider {
  @Override
  public Proposal propose(Question question) {
    String task = "Make one decision. " + objective(question);
    return model.apply(new JudgePrompt(task, question.choices(), data(question)));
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
    return Optional.of(model.apply(new JudgePrompt(task, ProviderCalls.VERDICTS, data)));
  }

  private static String objective(Question question) {
    return "Its risk is "
        + question.risk().name().toLowerCase(Locale.ROOT)
        + ". Its objective: "
        + question.objective();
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

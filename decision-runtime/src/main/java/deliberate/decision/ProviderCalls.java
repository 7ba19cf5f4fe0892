package deliberate.decision;

import deliberate.decision.DecisionException.Code;
import deliberate.decision.DecisionProvider.Proposal;
import deliberate.decision.DecisionProvider.Question;
import deliberate.internal.provider.ClippedText;
import deliberate.internal.thread.DaemonThreads;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one way to ask a provider: its answer is checked, and its failure has a code. */
final class ProviderCalls {
  static final List<String> VERDICTS = List.of("confirm", "inconclusive", "challenge");

  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(task -> DaemonThreads.of("deliberate-judge", task));

  private ProviderCalls() {}

  static Proposal ask(DecisionProvider judge, Question question) {
    return checked(judge, guarded(judge, () -> judge.propose(question)), question.choices());
  }

  static Optional<Proposal> critique(DecisionProvider judge, Question question, Proposal proposal) {
    return guarded(judge, () -> judge.critique(question, proposal))
        .map(verdict -> checked(judge, verdict, VERDICTS));
  }

  static Future<Proposal> start(DecisionProvider judge, Question question) {
    return THREADS.submit(() -> ask(judge, question));
  }

  static Proposal await(Future<Proposal> asked) {
    try {
      return asked.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof DecisionException known
          ? known
          : new DecisionException(Code.PROVIDER, "a provider failed: " + e.getCause(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DecisionException(Code.PROVIDER, "the wait for a provider was interrupted", e);
    }
  }

  /** Whether the provider gave no answer, as against one that is not valid. */
  static boolean isOutage(DecisionException e) {
    return e.code() == Code.PROVIDER || e.code() == Code.TIMEOUT;
  }

  private static <T> T guarded(DecisionProvider judge, Supplier<@Nullable T> call) {
    String who = "provider " + judge.name();
    T answer;
    try {
      answer = call.get();
    } catch (DecisionException e) {
      throw new DecisionException(e.code(), who + ": " + e.getMessage(), e);
    } catch (RuntimeException e) {
      throw new DecisionException(
          Code.PROVIDER, who + " failed: " + ClippedText.of(e.toString(), 300), e);
    }
    if (answer == null) {
      throw new DecisionException(Code.PROVIDER, who + " gave no answer");
    }
    return answer;
  }

  private static Proposal checked(DecisionProvider judge, Proposal proposal, List<String> choices) {
    String who = "provider " + judge.name();
    checkChoice(who + " chose", proposal.choice(), choices);
    checkScore(who + " gave the confidence", proposal.confidence());
    for (Map.Entry<String, Double> score : proposal.scores().entrySet()) {
      checkChoice(who + " scored", score.getKey(), choices);
      checkScore(who + " gave \"" + score.getKey() + "\" the score", score.getValue());
    }
    return proposal;
  }

  private static void checkChoice(String what, @Nullable String choice, List<String> choices) {
    if (choice == null || !choices.contains(choice)) {
      String shown = ClippedText.of(String.valueOf(choice), 80);
      throw new DecisionException(
          Code.INVALID_OUTPUT,
          what + " \"" + shown + "\", which is not one of " + String.join(", ", choices));
    }
  }

  private static void checkScore(String what, double score) {
    if (!(score >= 0 && score <= 1)) {
      throw new DecisionException(
          Code.INVALID_OUTPUT, what + " " + score + ", which is not a number from 0 to 1");
    }
  }
}

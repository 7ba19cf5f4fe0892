package deliberate.decision;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The records behind a result's parts. They are kept out of the API so that they can grow. */
final class ResultParts {
  private ResultParts() {}

  record Confidence(
      double value, Type type, boolean calibrated, double raw, Map<String, Double> components)
      implements DecisionResult.Confidence {}

  record Evidence(String key, @Nullable Object value, double relevance, @Nullable String gap)
      implements DecisionResult.Evidence {}

  record Candidate(String choice, @Nullable Double score) implements DecisionResult.Candidate {}

  record Critic(Verdict verdict, String reason) implements DecisionResult.Critic {}

  record Policy(Action outcome, String reason) implements DecisionResult.Policy {}

  record Execution(
      boolean requested,
      boolean authorized,
      @Nullable String capability,
      boolean invoked,
      @Nullable String receiptId,
      @Nullable String outcome,
      @Nullable String detail)
      implements DecisionResult.Execution {
    static Execution notRun(boolean requested, @Nullable String capability, @Nullable String why) {
      return new Execution(requested, false, capability, false, null, null, why);
    }
  }

  record Review(
      String approvalId,
      String state,
      String proposed,
      @Nullable String actor,
      @Nullable String reason,
      DecisionResult.@Nullable Review earlier)
      implements DecisionResult.Review {
    static Review pending(
        String approvalId, String proposed, DecisionResult.@Nullable Review earlier) {
      return new Review(approvalId, "pending", proposed, null, null, earlier);
    }

    static Review ended(
        DecisionResult.Review asked,
        String state,
        @Nullable String actor,
        @Nullable String reason) {
      return new Review(
          asked.approvalId(), state, asked.proposed(), actor, reason, asked.earlier());
    }
  }

  record Cost(long inputTokens, long outputTokens, @Nullable Double usd)
      implements DecisionResult.Cost {
    static final Cost NONE = new Cost(0, 0, null);

    Cost plus(DecisionResult.Cost other) {
      Double more = other.usd();
      Double sum = usd == null ? more : Double.valueOf(usd + (more == null ? 0 : more));
      return new Cost(inputTokens + other.inputTokens(), outputTokens + other.outputTokens(), sum);
    }
  }

  record Provenance(
      @Nullable String name,
      @Nullable String version,
      String objective,
      @Nullable String tenant,
      @Nullable String agent,
      Instant at,
      boolean cached,
      @Nullable String runId)
      implements DecisionResult.Provenance {
    static Provenance inRun(DecisionResult.Provenance was, String runId) {
      return new Provenance(
          was.name(),
          was.version(),
          was.objective(),
          was.tenant(),
          was.agent(),
          was.at(),
          was.cached(),
          runId);
    }
  }

  record Step(String stage, String note) implements DecisionResult.Step {}

  record Shadow(
      String provider,
      @Nullable String decision,
      @Nullable Double confidence,
      @Nullable String error)
      implements DecisionResult.Shadow {}
}

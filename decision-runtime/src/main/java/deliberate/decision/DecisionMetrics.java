package deliberate.decision;

import static deliberate.internal.decision.Keywords.keyword;

import deliberate.internal.telemetry.HostTelemetry;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;

/** The runtime's metrics and span. They carry settings and outcomes, and nothing of the state. */
final class DecisionMetrics {
  private static final String PREFIX = "deliberate.decision.";

  private final HostTelemetry host = HostTelemetry.of(DecisionMetrics.class);

  DecisionResult<String> span(Supplier<DecisionResult<String>> work) {
    try (HostTelemetry.Span span = host.span("decision.run")) {
      try {
        DecisionResult<String> result = work.get();
        span.set("decision.id", result.id())
            .set("decision.name", name(result))
            .set("decision.choice", result.decision())
            .set("decision.confidence", result.confidence())
            .set("decision.risk", keyword(result.risk()))
            .set("decision.strategy", keyword(result.strategy()))
            .set("decision.provider", result.provider())
            .set("decision.status", result.status().name());
        return result;
      } catch (DecisionException e) {
        failed(keyword(e.code()));
        span.failed(keyword(e.code()));
        throw e;
      } catch (RuntimeException e) {
        span.failed(e.getClass().getName());
        throw e;
      }
    }
  }

  void judged(DecisionResult<String> result) {
    String name = name(result);
    String[] tags = {
      "name", name,
      "provider", result.provider(),
      "strategy", keyword(result.strategy()),
      "risk", keyword(result.risk()),
      "outcome", keyword(result.policy().outcome())
    };
    host.count("deliberate.decisions", tags);
    host.time(PREFIX + "duration", Duration.ofNanos((long) (result.latency() * 1e6)), "name", name);
    host.measure(PREFIX + "confidence", result.confidenceDetail().raw(), "name", name);
    if (result.critic() != null) {
      host.count(PREFIX + "critics", "name", name, "verdict", keyword(result.critic().verdict()));
    }
  }

  void reviewed(DecisionResult<String> result) {
    host.count(PREFIX + "reviews", "name", name(result));
  }

  void overridden(DecisionResult<String> result) {
    host.count(PREFIX + "overrides", "name", name(result));
  }

  DecisionResult<String> settled(DecisionResult<String> result) {
    if (result.status() == DecisionResult.Status.DENIED) {
      host.count(PREFIX + "denials", "name", name(result));
    }
    return result;
  }

  void executed(DecisionResult<String> result, String outcome) {
    host.count(PREFIX + "executions", "name", name(result), "outcome", outcome);
    if (outcome.equals("failure")) {
      failed("capability");
    }
  }

  void failed(String cause) {
    host.count(PREFIX + "failures", "cause", cause);
  }

  private static String name(DecisionResult<String> result) {
    return Objects.requireNonNullElse(result.provenance().name(), "unnamed");
  }
}

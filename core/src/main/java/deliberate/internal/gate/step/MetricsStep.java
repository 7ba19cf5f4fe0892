package deliberate.internal.gate.step;

import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.event.EventSinks;
import deliberate.internal.journal.format.Excerpts;
import deliberate.internal.json.Json;
import deliberate.internal.policy.Effect;
import deliberate.internal.redaction.Redactor;
import deliberate.internal.store.StoreException;
import deliberate.internal.telemetry.HostTelemetry;
import deliberate.internal.telemetry.TelemetryContext;
import deliberate.internal.telemetry.ToolSpans;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Tells the host's Micrometer and OpenTelemetry what the gate did. */
public final class MetricsStep implements Step {
  private static final int MAX_NAMES = 200;
  private static final int MAX_NAME_LENGTH = 128;

  private final ApprovalInbox inbox;
  private final @Nullable EventSinks events;
  private final Redactor redactor;
  private final Map<String, String> tools = new HashMap<>();
  private final Map<String, String> rules = new HashMap<>();
  private final Set<HostTelemetry> gauged = Collections.newSetFromMap(new WeakHashMap<>());

  public MetricsStep(ApprovalInbox inbox, @Nullable EventSinks events, Redactor redactor) {
    this.events = events;
    this.inbox = inbox;
    this.redactor = redactor;
  }

  @Override
  public @Nullable Refusal before(GatedCall call) {
    report(call, call.approval() == null ? "allowed" : "approved", null);
    return null;
  }

  @Override
  public Refusal refused(GatedCall call, Refusal refusal) {
    report(call, call.isHeld() ? "held" : "denied", refusal.rule());
    endSpan(call, call.isHeld() ? null : "denied");
    return refusal;
  }

  @Override
  public void ended(GatedCall call, Outcome outcome) {
    endSpan(call, outcome.status() == Outcome.Status.FAILURE ? "tool_error" : null);
  }

  private void report(GatedCall call, String verdict, @Nullable String rule) {
    TelemetryContext telemetry = call.scope().telemetry();
    if (telemetry == null) {
      return;
    }
    if (telemetry.host().hasMetrics()) {
      count(telemetry.host(), call, verdict, rule);
    }
    ToolSpans spans = telemetry.host().toolSpans();
    if (spans != null && spans.areRecorded()) {
      trace(spans, call, verdict, rule);
    }
  }

  private void trace(ToolSpans spans, GatedCall call, String verdict, @Nullable String refusedBy) {
    Verdict judged = call.verdict();
    String tool = Excerpts.shorten(redactor.begin().text(call.tool()));
    String id = call.call().id();
    call.span =
        spans.describe(
            tool,
            Json.object(
                "gen_ai.operation.name",
                "execute_tool",
                "gen_ai.tool.name",
                tool,
                "gen_ai.tool.call.id",
                id == null ? null : Excerpts.shorten(redactor.begin().text(id)),
                "deliberate.verdict",
                verdict,
                "deliberate.effect",
                judged == null ? null : Effect.of(judged).word(),
                "deliberate.rule",
                refusedBy != null || judged == null ? refusedBy : judged.rule(),
                "deliberate.policy_digest",
                call.policy().text().digest(),
                "deliberate.run_id",
                call.scope().log().currentId(),
                "deliberate.decision_id",
                call.fork().id()));
  }

  private static void endSpan(GatedCall call, @Nullable String error) {
    HostTelemetry.Span span = call.span;
    if (span != null) {
      call.span = null;
      if (error != null) {
        span.failed(error);
      }
      span.close();
    }
  }

  private void count(HostTelemetry host, GatedCall call, String verdict, @Nullable String rule) {
    long nanos = System.nanoTime() - call.arrivedNanos;
    String ruleTag = rule == null ? "none" : tag(rules, rule);
    host.count(
        "deliberate.calls", "verdict", verdict, "tool", tag(tools, call.tool()), "rule", ruleTag);
    host.time("deliberate.gate", Duration.ofNanos(nanos));
    if (isNew(host)) {
      host.gauge("deliberate.approvals.pending", inbox, MetricsStep::pending);
      if (events != null) {
        host.counter("deliberate.events.dropped", events, EventSinks::dropped);
      }
    }
  }

  private synchronized boolean isNew(HostTelemetry host) {
    return gauged.add(host);
  }

  /** A model can invent names without end, and each would be a series for good. */
  private synchronized String tag(Map<String, String> known, String name) {
    if (known.size() < MAX_NAMES && name.length() <= MAX_NAME_LENGTH && !known.containsKey(name)) {
      known.put(name, redactor.begin().text(name).replaceAll("[^\\w.:/-]", "_"));
    }
    return known.getOrDefault(name, "other");
  }

  private static double pending(ApprovalInbox inbox) {
    try {
      return inbox.pendingIds().size();
    } catch (StoreException outage) {
      return Double.NaN;
    }
  }
}

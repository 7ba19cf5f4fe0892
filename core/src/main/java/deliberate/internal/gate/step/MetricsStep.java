package deliberate.internal.gate.step;

import deliberate.api.Refusal;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.redaction.Redactor;
import deliberate.internal.store.StoreException;
import deliberate.internal.telemetry.HostTelemetry;
import deliberate.internal.telemetry.TelemetryContext;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Tells the host's Micrometer what the gate did. */
public final class MetricsStep implements Step {
  private static final int MAX_NAMES = 200;
  private static final int MAX_NAME_LENGTH = 128;

  private final ApprovalInbox inbox;
  private final Redactor redactor;
  private final Map<String, String> tools = new HashMap<>();
  private final Map<String, String> rules = new HashMap<>();
  private final Set<HostTelemetry> gauged = Collections.newSetFromMap(new WeakHashMap<>());

  public MetricsStep(ApprovalInbox inbox, Redactor redactor) {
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
    return refusal;
  }

  private void report(GatedCall call, String verdict, @Nullable String rule) {
    TelemetryContext telemetry = call.scope().telemetry();
    if (telemetry == null || !telemetry.host().hasMetrics()) {
      return;
    }
    HostTelemetry host = telemetry.host();
    long nanos = System.nanoTime() - call.arrivedNanos;
    String ruleTag = rule == null ? "none" : tag(rules, rule);
    host.count(
        "deliberate.calls", "verdict", verdict, "tool", tag(tools, call.tool()), "rule", ruleTag);
    host.time("deliberate.gate", Duration.ofNanos(nanos));
    if (isNew(host)) {
      host.gauge("deliberate.approvals.pending", inbox, MetricsStep::pending);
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

package deliberate.internal.gate;

import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.redaction.Redactor;
import deliberate.internal.store.StoreException;
import deliberate.internal.telemetry.HostTelemetry;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Tells the host's Micrometer what the gate did. */
final class GateMetrics {
  private static final int MAX_NAMES = 200;
  private static final int MAX_NAME_LENGTH = 128;

  private final Gate.Shared shared;
  private final Redactor redactor;
  private final Map<String, String> tools = new HashMap<>();
  private final Map<String, String> rules = new HashMap<>();
  private final Set<HostTelemetry> gauged = Collections.newSetFromMap(new WeakHashMap<>());

  GateMetrics(Gate.Shared shared, Redactor redactor) {
    this.shared = shared;
    this.redactor = redactor;
  }

  void report(HostTelemetry host, String verdict, String tool, @Nullable String rule, long nanos) {
    String ruleTag = rule == null ? "none" : tag(rules, rule);
    host.count("deliberate.calls", "verdict", verdict, "tool", tag(tools, tool), "rule", ruleTag);
    host.time("deliberate.gate", Duration.ofNanos(nanos));
    if (isNew(host)) {
      host.gauge("deliberate.approvals.pending", shared.desk(), GateMetrics::pending);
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

  private static double pending(ApprovalInbox desk) {
    try {
      return desk.pendingIds().size();
    } catch (StoreException outage) {
      return Double.NaN;
    }
  }
}

# Alert rules for Deliberate's meters. Add this file to rule_files, and tune the numbers.
groups:
  - name: deliberate
    rules:
      - alert: DeliberateCallRanUnguarded
        # The counter appears with its first call, which increase() would miss. So this fires until a restart.
        expr: sum by (job) (deliberate_unguarded_total) > 0
        labels: {severity: critical}
        annotations:
          summary: "A tool of {{ $labels.job }} ran without passing the gate"
          description: "`deliberate fleet` names the tool, and `deliberate doctor` says how to guard it."

      - alert: DeliberateStoreUnreadable
        # The gauge is NaN in an outage, and only NaN differs from itself.
        expr: deliberate_approvals_pending != deliberate_approvals_pending
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot read Deliberate's store"
          description: "Calls that need an approval, a limit or history are refused. Its stderr has the cause."

      - alert: DeliberateManyDenials
        expr: |
          sum by (job) (rate(deliberate_calls_total{verdict="denied", rule!="halt"}[10m]))
            / sum by (job) (rate(deliberate_calls_total[10m])) > 0.2
          and sum by (job) (increase(deliberate_calls_total{verdict="denied", rule!="halt"}[10m])) >= 10
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over a fifth of the calls of {{ $labels.job }} are denied"
          description: "An agent misbehaves, or a rule is too tight. The console shows which rule."

      - alert: DeliberateHaltRefusesCalls
        expr: sum by (job) (increase(deliberate_calls_total{rule="halt"}[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "A halt has refused calls of {{ $labels.job }} for 15 minutes"
          description: "If the incident is over, `deliberate unhalt` ends it."

      - alert: DeliberateApprovalsWaiting
        expr: max by (job) (deliberate_approvals_pending) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "The inbox of {{ $labels.job }} has not been empty for an hour"
          description: "Answer the held calls in the console, or with `deliberate approvals`."

      - alert: DeliberateEventsDropped
        expr: sum by (job) (increase(deliberate_events_dropped_total[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "Events of {{ $labels.job }} are not reaching a sink"
          description: "Its stderr names the sink and the cause. The records still have every call."

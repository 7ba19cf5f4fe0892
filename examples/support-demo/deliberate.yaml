labels: {service: support-demo}

capture:
  mode: strict   # a call with no stated reasons is refused, and the model is told to retry

tools:
  refund: {kind: write, irreversible: true}

policy:
  rules:
    - pack: destructive-infra
    - id: big-refund
      tool: refund
      when: args.amount > 500
      effect: require_approval
      reason: Refunds over 500 need a person
      assignee: "@finance"

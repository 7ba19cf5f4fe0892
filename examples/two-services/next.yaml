policy:
  rules:
    - pack: recommended
    - id: big-refund
      tool: refund
      when: args.amount > 500
      effect: require_approval
      reason: Refunds over 500 need a person

policy:
  rules:
    - id: big-refund
      tool: refund
      when: args.amount > 500
      effect: require_approval

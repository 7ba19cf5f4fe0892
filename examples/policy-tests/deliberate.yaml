policy:
  rules:
    - id: daily-refunds
      tool: refund
      limit: {sum: args.amount, max: 1000, per: 24h}
      effect: deny
    - id: big-refund
      tool: refund
      when: args.amount > 500
      effect: require_approval

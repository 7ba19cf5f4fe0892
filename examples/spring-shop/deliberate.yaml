policy:
  rules:
    - {id: no-deletes, tool: deleteCustomer, effect: deny, reason: Customers are never deleted}
    - id: big-refund
      tool: refund
      when: args.amount > 500
      effect: require_approval
      reason: Refunds over 500 need a person

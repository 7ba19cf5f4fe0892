capture: {mode: best-effort}
policy:
  rules:
    - {id: no-wipes, tool: wipe, effect: deny, reason: Nothing is wiped}
    - {id: big-refund, tool: [refund, credit], when: args.amount > 500, effect: require_approval}

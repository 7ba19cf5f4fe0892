# The policy under which the service is timed and soaked.
tools: {lookup: {kind: read}}
policy:
  rules:
    - pack: recommended
    - pack: untrusted-arguments
    - {tool: refund, when: "!history.exists(c, c.tool == 'lookup')", effect: deny}
    - {id: cap, limit: {sum: args.amount, max: 1000000000, per: 24h}, tool: refund, effect: deny}

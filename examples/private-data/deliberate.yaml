tools:
  getCustomer: {kind: read, returns: private}
  fetchPage: {kind: read, returns: untrusted, sends: true}
  sendEmail: {sends: true}
  chargeCard: {irreversible: true}

results:
  - id: hide-cards
    mask: [card]
    restore_for: [chargeCard.number]

policy:
  rules:
    - pack: data-leak
      allow: ["*@shop.example"]
      assignee: "@security"
    - pack: untrusted-arguments

policy:
  rules:
    - pack: recommended

# Each process has a folder of its own, as it would on a machine of its own.
dir: "data/${SERVICE:-operator}"
labels: {service: "${SERVICE:-operator}"}
store:
  url: "jdbc:postgresql://127.0.0.1:${DB_PORT:-54329}/postgres?user=test"
  key: only-for-this-example
methods:
  - {class: Service, method: refund, parameters: [amount]}
policy: {source: store, pubkey: policy.pub}

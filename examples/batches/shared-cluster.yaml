# Five jobs on six nodes that are mostly idle. `berth batch` says which nodes can go.
cluster:
  nodes:
    - { id: a, rack: east, slots: 4, cores: 4, memoryMb: 16000, networkMbps: 1000, pricePerHour: 0.2 }
    - { id: b, rack: east, slots: 4, cores: 4, memoryMb: 16000, networkMbps: 1000, pricePerHour: 0.2 }
    - { id: c, rack: east, slots: 4, cores: 4, memoryMb: 16000, networkMbps: 1000, pricePerHour: 0.2 }
    - { id: d, rack: west, slots: 4, cores: 4, memoryMb: 16000, networkMbps: 1000, pricePerHour: 0.2 }
    - { id: e, rack: west, slots: 4, cores: 4, memoryMb: 16000, networkMbps: 1000, pricePerHour: 0.2 }
    - { id: f, rack: west, slots: 4, cores: 4, memoryMb: 16000, networkMbps: 1000, pricePerHour: 0.2 }
options: { goal: price }
jobs:
  - name: orders
    topology:
      workers: 2
      components: [{ id: read, parallelism: 2, memoryMb: 512 }, { id: write, parallelism: 2, memoryMb: 512 }]
    traffic:
      flows: [{ from: read, to: write, rate: 9000, bytes: 500, routing: local }]
      cpu: { read: 0.5, write: 0.7 }
    current:
      - { task: "read:0", node: a, slot: 0 }
      - { task: "read:1", node: d, slot: 0 }
      - { task: "write:0", node: a, slot: 0 }
      - { task: "write:1", node: d, slot: 0 }
  - name: clicks
    topology:
      workers: 2
      components: [{ id: read, parallelism: 2, memoryMb: 512 }, { id: write, parallelism: 2, memoryMb: 512 }]
    traffic:
      flows: [{ from: read, to: write, rate: 20000, bytes: 500, routing: local }]
      cpu: { read: 0.4, write: 0.4 }
    current:
      - { task: "read:0", node: b, slot: 0 }
      - { task: "read:1", node: e, slot: 0 }
      - { task: "write:0", node: b, slot: 0 }
      - { task: "write:1", node: e, slot: 0 }
  - name: billing
    topology:
      workers: 1
      components: [{ id: read, parallelism: 2, memoryMb: 512 }, { id: write, parallelism: 2, memoryMb: 512 }]
    traffic:
      flows: [{ from: read, to: write, rate: 2000, bytes: 500, routing: local }]
      cpu: { read: 0.3, write: 0.4 }
    current:
      - { task: "read:0", node: a, slot: 1 }
      - { task: "read:1", node: a, slot: 1 }
      - { task: "write:0", node: a, slot: 1 }
      - { task: "write:1", node: a, slot: 1 }
  - name: search
    topology:
      workers: 2
      components: [{ id: read, parallelism: 2, memoryMb: 512 }, { id: write, parallelism: 2, memoryMb: 512 }]
    traffic:
      flows: [{ from: read, to: write, rate: 6000, bytes: 500, routing: local }]
      cpu: { read: 0.3, write: 0.5 }
    current:
      - { task: "read:0", node: c, slot: 0 }
      - { task: "read:1", node: d, slot: 1 }
      - { task: "write:0", node: c, slot: 0 }
      - { task: "write:1", node: d, slot: 1 }
  - name: alerts
    topology:
      workers: 1
      components: [{ id: read, parallelism: 2, memoryMb: 512 }, { id: write, parallelism: 2, memoryMb: 512 }]
    traffic:
      flows: [{ from: read, to: write, rate: 500, bytes: 500, routing: local }]
      cpu: { read: 0.2, write: 0.2 }
    current:
      - { task: "read:0", node: f, slot: 0 }
      - { task: "read:1", node: f, slot: 0 }
      - { task: "write:0", node: f, slot: 0 }
      - { task: "write:1", node: f, slot: 0 }

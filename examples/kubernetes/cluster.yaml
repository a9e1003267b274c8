# A made-up shop on six nodes in three zones: what `kubectl get` would write, cut down to the fields that Berth reads.
kind: List
items:
  - kind: Node
    metadata:
      name: a1
      labels: { topology.kubernetes.io/zone: a, node.kubernetes.io/instance-type: m5.xlarge }
    status: &node
      allocatable: { cpu: "4", memory: 16Gi, pods: "110" }
      conditions: [{ type: Ready, status: "True" }]
      nodeInfo: { kubeletVersion: v1.34.3 }
  - kind: Node
    metadata:
      name: a2
      labels: { topology.kubernetes.io/zone: a, node.kubernetes.io/instance-type: m5.xlarge }
    status: *node
  - kind: Node
    metadata:
      name: b1
      labels: { topology.kubernetes.io/zone: b, node.kubernetes.io/instance-type: m5.xlarge }
    status: *node
  - kind: Node
    metadata:
      name: b2
      labels: { topology.kubernetes.io/zone: b, node.kubernetes.io/instance-type: m5.xlarge }
    status: *node
  - kind: Node
    metadata:
      name: c1
      labels: { topology.kubernetes.io/zone: c, node.kubernetes.io/instance-type: m5.xlarge }
    status: *node
  - kind: Node
    metadata:
      name: c2
      labels: { topology.kubernetes.io/zone: c, node.kubernetes.io/instance-type: m5.xlarge }
    status: *node
  - { kind: Service, metadata: { namespace: shop, name: web }, spec: { selector: { app: web } } }
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: web-5d8f-0,
        labels: { app: web, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: web-5d8f, uid: web, controller: true }],
      }
    spec: { nodeName: a1, containers: &containers [{ resources: { requests: { cpu: 500m, memory: 1Gi } } }] }
    status: &ready { phase: Running, conditions: [{ type: Ready, status: "True" }] }
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: web-5d8f-1,
        labels: { app: web, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: web-5d8f, uid: web, controller: true }],
      }
    spec: { nodeName: a2, containers: *containers }
    status: *ready
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: web-5d8f-2,
        labels: { app: web, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: web-5d8f, uid: web, controller: true }],
      }
    spec: { nodeName: b1, containers: *containers }
    status: *ready
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: web-5d8f-3,
        labels: { app: web, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: web-5d8f, uid: web, controller: true }],
      }
    spec: { nodeName: b2, containers: *containers }
    status: *ready
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: web-5d8f-4,
        labels: { app: web, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: web-5d8f, uid: web, controller: true }],
      }
    spec: { nodeName: c1, containers: *containers }
    status: *ready
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: web-5d8f-5,
        labels: { app: web, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: web-5d8f, uid: web, controller: true }],
      }
    spec: { nodeName: c2, containers: *containers }
    status: *ready
  - { kind: Service, metadata: { namespace: shop, name: api }, spec: { selector: { app: api } } }
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: api-5d8f-0,
        labels: { app: api, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: api-5d8f, uid: api, controller: true }],
      }
    spec: { nodeName: a1, containers: *containers }
    status: *ready
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: api-5d8f-1,
        labels: { app: api, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: api-5d8f, uid: api, controller: true }],
      }
    spec: { nodeName: a2, containers: *containers }
    status: *ready
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: api-5d8f-2,
        labels: { app: api, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: api-5d8f, uid: api, controller: true }],
      }
    spec: { nodeName: b1, containers: *containers }
    status: *ready
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: api-5d8f-3,
        labels: { app: api, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: api-5d8f, uid: api, controller: true }],
      }
    spec: { nodeName: b2, containers: *containers }
    status: *ready
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: api-5d8f-4,
        labels: { app: api, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: api-5d8f, uid: api, controller: true }],
      }
    spec: { nodeName: c1, containers: *containers }
    status: *ready
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: api-5d8f-5,
        labels: { app: api, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: api-5d8f, uid: api, controller: true }],
      }
    spec: { nodeName: c2, containers: *containers }
    status: *ready
  - { kind: Service, metadata: { namespace: shop, name: cache }, spec: { selector: { app: cache } } }
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: cache-5d8f-0,
        labels: { app: cache, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: cache-5d8f, uid: cache, controller: true }],
      }
    spec: { nodeName: a2, containers: *containers }
    status: *ready
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: cache-5d8f-1,
        labels: { app: cache, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: cache-5d8f, uid: cache, controller: true }],
      }
    spec: { nodeName: b1, containers: *containers }
    status: *ready
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: cache-5d8f-2,
        labels: { app: cache, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: cache-5d8f, uid: cache, controller: true }],
      }
    spec: { nodeName: c2, containers: *containers }
    status: *ready
  - { kind: Service, metadata: { namespace: shop, name: search }, spec: { selector: { app: search } } }
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: search-5d8f-0,
        labels: { app: search, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: search-5d8f, uid: search, controller: true }],
      }
    spec: { nodeName: a1, containers: *containers }
    status: *ready
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: search-5d8f-1,
        labels: { app: search, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: search-5d8f, uid: search, controller: true }],
      }
    spec: { nodeName: a2, containers: *containers }
    status: *ready
  - kind: Pod
    metadata:
      {
        namespace: shop,
        name: search-5d8f-2,
        labels: { app: search, pod-template-hash: 5d8f },
        ownerReferences: [{ kind: ReplicaSet, name: search-5d8f, uid: search, controller: true }],
      }
    spec: { nodeName: b2, containers: *containers }
    status: *ready

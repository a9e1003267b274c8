# A second kube-scheduler, for clusters whose own cannot be configured. It serves pods with `schedulerName: berth`.
apiVersion: v1
kind: ServiceAccount
metadata: { name: berth-scheduler, namespace: berth-system }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: berth-scheduler }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:kube-scheduler" }
subjects:
  - { kind: ServiceAccount, name: berth-scheduler, namespace: berth-system }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: berth-volume-scheduler }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:volume-scheduler" }
subjects:
  - { kind: ServiceAccount, name: berth-scheduler, namespace: berth-system }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: berth-scheduler, namespace: berth-system }
data:
  config.yaml: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    leaderElection: { leaderElect: false }
    profiles:
      - schedulerName: berth
    # Above 100 nodes the scheduler would otherwise look at a sample, which may lack the planned one.
    percentageOfNodesToScore: 100
    extenders:
      - urlPrefix: http://berth-extender.berth-system.svc:8788
        prioritizeVerb: prioritize
        # Enough to outweigh all of the scheduler's own scores together.
        weight: 20
        nodeCacheCapable: true
        ignorable: true
        httpTimeout: 1s
---
# GKE admits a critical pod only to a namespace that has a quota for its priority class.
apiVersion: v1
kind: ResourceQuota
metadata: { name: berth-critical-pods, namespace: berth-system }
spec:
  hard: { pods: "4" }
  scopeSelector:
    matchExpressions:
      - { scopeName: PriorityClass, operator: In, values: [system-cluster-critical] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: berth-scheduler, namespace: berth-system }
spec:
  # It holds no lease, so there must be only one.
  replicas: 1
  strategy: { type: Recreate }
  selector:
    matchLabels: { app: berth-scheduler }
  template:
    metadata:
      labels: { app: berth-scheduler }
    spec:
      serviceAccountName: berth-scheduler
      priorityClassName: system-cluster-critical
      containers:
        - name: scheduler
          image: registry.k8s.io/kube-scheduler:v1.34.3
          command: [kube-scheduler, --config=/etc/berth/config.yaml, --secure-port=0]
          volumeMounts:
            - { name: config, mountPath: /etc/berth, readOnly: true }
          resources:
            requests: { cpu: 100m, memory: 128Mi }
          securityContext:
            runAsNonRoot: true
            runAsUser: 1000
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
      volumes:
        - name: config
          configMap: { name: berth-scheduler }
---
# The extender has no authentication, so only this scheduler may call it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: berth-extender, namespace: berth-system }
spec:
  podSelector:
    matchLabels: { app: berth-extender }
  ingress:
    - from:
        - podSelector:
            matchLabels: { app: berth-scheduler }

# What `berth kube plan` needs, and a nightly job. It can evict only in a namespace where you bind berth-evict.
apiVersion: v1
kind: ServiceAccount
metadata: { name: berth-planner, namespace: berth-system }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: berth-read }
rules:
  - { apiGroups: [""], resources: [nodes, pods], verbs: [list, watch] }
  - { apiGroups: [""], resources: [namespaces, services], verbs: [list] }
  - { apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list] }
  - { apiGroups: [networking.istio.io], resources: [destinationrules], verbs: [list] }
  - { apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: berth-evict }
rules:
  - { apiGroups: [""], resources: [pods/eviction], verbs: [create] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: berth-read }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: berth-read }
subjects:
  - { kind: ServiceAccount, name: berth-planner, namespace: berth-system }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: berth-planner, namespace: berth-system }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: berth-plan }
subjects:
  - { kind: ServiceAccount, name: berth-planner, namespace: berth-system }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: berth-planner, namespace: berth-system }
spec:
  schedule: 0 3 * * *
  # Set the address of Prometheus, add --apply when you trust the reports, and then lift this.
  # With --url and --history, pods move only for a gain that lasts.
  suspend: true
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 0
      template:
        spec:
          serviceAccountName: berth-planner
          restartPolicy: Never
          containers:
            - name: planner
              image: berth.invalid/berth
              args:
                [
                  kube,
                  plan,
                  --in-cluster,
                  --prometheus,
                  "http://prometheus.istio-system:9090",
                  --window,
                  24h,
                  --max-moves,
                  "20",
                ]
              resources:
                requests: { cpu: 250m, memory: 512Mi }
              securityContext:
                runAsNonRoot: true
                runAsUser: 1000
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
                seccompProfile: { type: RuntimeDefault }

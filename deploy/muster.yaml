---
# Source: muster/templates/serviceaccount.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: "muster"
  namespace: "muster-system"
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
---
# Source: muster/templates/neighbour-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: muster-kueue-muster-system
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
rules:
  - apiGroups: [muster.dev]
    resources: [trainingjobs]
    verbs: [get, list, watch]
---
# Source: muster/templates/neighbour-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: muster-katib-muster-system
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
rules:
  - apiGroups: [muster.dev]
    resources: [trainingjobs]
    verbs: [get]
---
# Source: muster/templates/operator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: muster
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
rules:
  - apiGroups: [muster.dev]
    resources: [trainingjobs]
    verbs: [get, list, watch, delete]
  - apiGroups: [muster.dev]
    resources: [trainingjobs/status]
    verbs: [update]
  # Some clusters ask for this before a pod may block the deletion of its owner.
  - apiGroups: [muster.dev]
    resources: [trainingjobs/finalizers]
    verbs: [update]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [""]
    resources: [services, configmaps]
    verbs: [get, list, watch, create, delete]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, delete]
  # For spec.tensorboard.
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get, create]
  # A program is held until its peers' addresses are published here.
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list, watch]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create]
  # To count the GPUs that a job claims.
  - apiGroups: [resource.k8s.io]
    resources: [resourceclaims, resourceclaimtemplates]
    verbs: [get]
  - apiGroups: [kueue.x-k8s.io]
    resources: [workloads]
    verbs: [get, list, watch, create, delete]
  - apiGroups: [kueue.x-k8s.io]
    resources: [workloads/status]
    verbs: [patch]
  - apiGroups: [scheduling.k8s.io, scheduling.volcano.sh, scheduling.x-k8s.io]
    resources: [podgroups]
    verbs: [get, create, delete]
---
# Source: muster/templates/operator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: muster-classes-muster-system
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
rules:
  - apiGroups: [kueue.x-k8s.io]
    resources: [resourceflavors, workloadpriorityclasses]
    verbs: [get]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [get]
  - apiGroups: [resource.k8s.io]
    resources: [deviceclasses]
    verbs: [get]
---
# Source: muster/templates/user-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: muster-view
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [muster.dev]
    resources: [trainingjobs, trainingjobs/scale, trainingjobs/status]
    verbs: [get, list, watch]
---
# Source: muster/templates/user-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: muster-edit
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  # Status holds the verdict, so only the operator writes it.
  - apiGroups: [muster.dev]
    resources: [trainingjobs]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [muster.dev]
    resources: [trainingjobs/scale]
    verbs: [update, patch]
---
# Source: muster/templates/neighbour-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: muster-kueue-muster-system
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: muster-kueue-muster-system
subjects:
  - kind: ServiceAccount
    name: "kueue-controller-manager"
    namespace: "kueue-system"
---
# Source: muster/templates/neighbour-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: muster-katib-muster-system
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: muster-katib-muster-system
subjects:
  - kind: ServiceAccount
    name: "katib-controller"
    namespace: "kubeflow"
---
# Source: muster/templates/operator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: muster
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: muster
subjects:
  - kind: ServiceAccount
    name: "muster"
    namespace: "muster-system"
---
# Source: muster/templates/operator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: muster-classes-muster-system
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: muster-classes-muster-system
subjects:
  - kind: ServiceAccount
    name: "muster"
    namespace: "muster-system"
---
# Source: muster/templates/operator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: muster-lease
  namespace: "muster-system"
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [muster]
    verbs: [get, update]
  # RBAC can't limit a creation by name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
---
# Source: muster/templates/operator-rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: muster-lease
  namespace: "muster-system"
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: muster-lease
subjects:
  - kind: ServiceAccount
    name: "muster"
    namespace: "muster-system"
---
# Source: muster/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: muster
  namespace: "muster-system"
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
spec:
  replicas: 2
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels:
      app.kubernetes.io/name: muster
      app.kubernetes.io/instance: "muster"
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: muster
        app.kubernetes.io/name: muster
        app.kubernetes.io/version: 0.2.0
    spec:
      serviceAccountName: "muster"
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: muster
              app.kubernetes.io/instance: "muster"
      containers:
        - name: operator
          image: "localhost/muster:0.2.0"
          imagePullPolicy: IfNotPresent
          env:
            - name: RUST_LOG
              value: "info"
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 100m
              memory: 64Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          args:
            - "--agent-image=localhost/muster:0.2.0"
            - --agent-image-pull-policy=IfNotPresent
            - --lease=muster
            - --listen=:8080
            - --log-format=text
          ports:
            - name: http
              containerPort: 8080
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 3
            timeoutSeconds: 3

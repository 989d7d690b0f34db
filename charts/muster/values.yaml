# The image built from deploy/Dockerfile. None is published: name the registry that you pushed it to.
image:
  repository: localhost/muster
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets in the release's namespace.
  pullSecrets: []

# Every training pod copies the agent out of this image. What is left empty follows `image`.
agent:
  image:
    repository: ""
    tag: ""
    pullPolicy: ""
    # Names of Secrets that exist in every namespace that runs jobs. These never follow `image`.
    # Kubernetes copies a service account's pull secrets only to a pod that names none. So once this is set, a job that
    # relied on its service account must name those secrets in its template's imagePullSecrets, or they must be listed here.
    pullSecrets: []

# The namespaces whose jobs the operator runs, with a Role in each. Empty means all, with a ClusterRole.
namespaces: []

kubeflow:
  # Also run kubeflow.org/v1 jobs. First stop Kubeflow's operator from running them: see docs/tasks/kubeflow.md.
  enabled: false
  # JAXJob and XGBoostJob may be added.
  kinds: [TFJob, PyTorchJob]
  # Where to do so. Empty means every namespace that the operator serves.
  namespaces: []
  # Install their CRDs if the cluster lacks them. They are never deleted.
  installCRDs: true

# For jobs that leave these unset under spec.network. See docs/tasks/security.md.
network:
  # Job gives each job a NetworkPolicy, and None doesn't.
  isolation: Job
  # Who else may reach every port, as in a NetworkPolicy's `from`.
  allowFrom: []

# See docs/tasks/queues.md.
scheduling:
  # Keep a job Queued until it has the label kueue.x-k8s.io/queue-name.
  requireQueue: false
  # For jobs that leave spec.scheduling.gang unset: None, Native, Volcano or Coscheduling. Auto is Native where the
  # cluster serves that and the job suits it, and otherwise None.
  gang: Auto
  # The Volcano queue of jobs that leave spec.scheduling.queue unset.
  queue: ""
  # The scheduler that has the Coscheduling plugin, unless it is the default one.
  coscheduler: ""

# Jobs save and move off a node that has one of these. Listing any lets the operator read Nodes.
# See docs/tasks/failures.md.
unhealthyNodes:
  # TYPE, which means that its status is True, or TYPE=STATUS.
  conditions: []
  # KEY, or KEY=VALUE.
  taints: []
  labels: []

# One leads, and the others stand by.
replicas: 2

cleanup:
  # After `helm uninstall`, run a Job that takes Muster's finalizer off every pod.
  enabled: true

crd:
  # Install and upgrade the TrainingJob CRD. Uninstalling leaves it, and so every job, in place.
  install: true

rbac:
  # Give the operator's service account its rights.
  create: true
  # Among them, those for Kueue's Workloads and for PodGroups. They include a ClusterRole that reads flavors, priority classes
  # and device classes.
  scheduling: true
  # Service accounts, as NAMESPACE/NAME, whose webhooks must read a pod's job. Empty leaves one out.
  kueue: kueue-system/kueue-controller-manager
  katib: kubeflow/katib-controller
  # Also let Katib make and delete jobs in every namespace, for Experiments whose trials are TrainingJobs.
  katibTrials: false
  # Add TrainingJobs to Kubernetes' own view, edit and admin roles.
  userRoles: true

serviceAccount:
  create: true
  # Empty means the name of the Deployment.
  name: ""
  annotations: {}

log:
  # text or json
  format: text
  # A RUST_LOG filter, such as "info,muster_operator=debug".
  level: info

# Serves /healthz, /readyz and /metrics.
port: 8080

# See docs/reference/metrics.md.
monitoring:
  service:
    # A headless Service that lists every operator, for a scrape of your own.
    enabled: false
  # This and `alerts` need the Prometheus Operator's CRDs.
  serviceMonitor:
    # That Service, and a ServiceMonitor for it.
    enabled: false
    # Such as 30s. Empty means Prometheus's own.
    interval: ""
    # Those by which your Prometheus picks ServiceMonitors.
    labels: {}
  alerts:
    # A PrometheusRule made from files/alerts.yaml.
    enabled: false
    # Names of alerts to leave out.
    disabled: []
    labels: {}
  dashboard:
    # A ConfigMap with files/dashboard.json, for Grafana's sidecar.
    enabled: false
    # Empty means the release's.
    namespace: ""
    labels: {}
    annotations: {}

# More flags for the operator, such as --lease-seconds=30. Where a flag takes one value, yours replaces the chart's.
extraArgs: []

resources:
  requests: {cpu: 100m, memory: 64Mi}
  limits: {memory: 512Mi}

# With these two the pod meets the `restricted` Pod Security Standard. The image names its user, and OpenShift picks another.
podSecurityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}

podLabels: {}
podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}

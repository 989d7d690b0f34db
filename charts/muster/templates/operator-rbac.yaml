{{- define "muster.operatorRules" }}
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
  {{- if .Values.rbac.scheduling }}
  - apiGroups: [kueue.x-k8s.io]
    resources: [workloads]
    verbs: [get, list, watch, create, delete]
  - apiGroups: [kueue.x-k8s.io]
    resources: [workloads/status]
    verbs: [patch]
  - apiGroups: [scheduling.k8s.io, scheduling.volcano.sh, scheduling.x-k8s.io]
    resources: [podgroups]
    verbs: [get, create, delete]
  {{- end }}
{{- end }}

{{- define "muster.queueClassRules" }}
  - apiGroups: [kueue.x-k8s.io]
    resources: [resourceflavors, workloadpriorityclasses]
    verbs: [get]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [get]
  - apiGroups: [resource.k8s.io]
    resources: [deviceclasses]
    verbs: [get]
{{- end }}

{{- define "muster.nodeRules" }}
  - apiGroups: [""]
    resources: [nodes]
    verbs: [list, watch]
{{- end }}

{{- define "muster.leaseRules" }}
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [{{ include "muster.name" . }}]
    verbs: [get, update]
  # RBAC can't limit a creation by name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
{{- end }}

{{- if .Values.rbac.create }}
{{- $name := include "muster.name" . }}
{{- $to := dict "root" . "account" (include "muster.serviceAccount" .) }}
{{- range .Values.namespaces | default (list "") }}
{{- include "muster.grant" (merge (dict "name" $name "namespace" . "rules" "muster.operatorRules") $to) }}
{{- end }}
{{- include "muster.grant" (merge (dict "name" (print $name "-lease") "namespace" .Release.Namespace "rules" "muster.leaseRules") $to) }}
{{- if .Values.rbac.scheduling }}
{{- /* Releases of one name may serve different namespaces. */}}
{{- include "muster.grant" (merge (dict "name" (print $name "-classes-" .Release.Namespace) "namespace" "" "rules" "muster.queueClassRules") $to) }}
{{- end }}
{{- if .Values.unhealthyNodes | default dict | values | compact }}
{{- include "muster.grant" (merge (dict "name" (print $name "-nodes-" .Release.Namespace) "namespace" "" "rules" "muster.nodeRules") $to) }}
{{- end }}
{{- end }}

{{- if .Values.rbac.userRoles }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "muster.name" . }}-view
  labels:
    {{- include "muster.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [muster.dev]
    resources: [trainingjobs, trainingjobs/scale, trainingjobs/status]
    verbs: [get, list, watch]
  {{- if (.Values.kubeflow).enabled }}
  - apiGroups: [kubeflow.org]
    resources: {{ include "muster.kubeflowResources" (dict "root" . "suffixes" (list "" "/scale" "/status")) }}
    verbs: [get, list, watch]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "muster.name" . }}-edit
  labels:
    {{- include "muster.labels" . | nindent 4 }}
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
  {{- if (.Values.kubeflow).enabled }}
  - apiGroups: [kubeflow.org]
    resources: {{ include "muster.kubeflowResources" (dict "root" . "suffixes" (list "")) }}
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [kubeflow.org]
    resources: {{ include "muster.kubeflowResources" (dict "root" . "suffixes" (list "/scale")) }}
    verbs: [update, patch]
  {{- end }}
{{- end }}

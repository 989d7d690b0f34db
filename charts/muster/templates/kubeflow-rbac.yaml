{{- define "muster.kubeflowRules" }}
  - apiGroups: [kubeflow.org]
    resources: {{ include "muster.kubeflowResources" (dict "root" . "suffixes" (list "")) }}
    verbs: [get, list, watch, delete]
  - apiGroups: [kubeflow.org]
    resources: {{ include "muster.kubeflowResources" (dict "root" . "suffixes" (list "/status" "/finalizers")) }}
    verbs: [update]
  - apiGroups: [muster.dev]
    resources: [trainingjobs]
    verbs: [create, update]
{{- end }}

{{- if (.Values.kubeflow).enabled }}
{{- range .Values.kubeflow.namespaces }}
{{- if and $.Values.namespaces (not (has . $.Values.namespaces)) }}
{{- fail (printf "kubeflow.namespaces has %s, so namespaces must have it too" .) }}
{{- end }}
{{- end }}
{{- if .Values.rbac.create }}
{{- $name := printf "%s-kubeflow" (include "muster.name" .) }}
{{- $to := dict "root" . "account" (include "muster.serviceAccount" .) }}
{{- range .Values.kubeflow.namespaces | default .Values.namespaces | default (list "") }}
{{- include "muster.grant" (merge (dict "name" $name "namespace" . "rules" "muster.kubeflowRules") $to) }}
{{- end }}
{{- end }}
{{- end }}

{{/*
A role and its binding. Takes root, name, account, rules (a template's name), namespace (empty for the whole cluster)
and, if wanted, annotations and home (the account's namespace, unless it is the release's).
*/}}
{{- define "muster.grant" }}
{{- $kind := empty .namespace | ternary "ClusterRole" "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
{{- include "muster.metadata" . }}
rules:
  {{- include .rules .root }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
{{- include "muster.metadata" . }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ .name }}
subjects:
  - kind: ServiceAccount
    name: {{ quote .account }}
    namespace: {{ .home | default .root.Release.Namespace | quote }}
{{- end }}

{{- define "muster.metadata" }}
metadata:
  name: {{ .name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "muster.labels" .root | nindent 4 }}
  {{- with .annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}

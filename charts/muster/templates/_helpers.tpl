{{/* Leaves room for the suffixes of the user roles. */}}
{{- define "muster.name" -}}
{{- $name := contains "muster" .Release.Name | ternary .Release.Name (printf "%s-muster" .Release.Name) -}}
{{- $name | trunc 58 | trimSuffix "-" -}}
{{- end -}}

{{- define "muster.selector" -}}
app.kubernetes.io/name: muster
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "muster.labels" -}}
{{ include "muster.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end -}}

{{- define "muster.serviceAccount" -}}
{{- .Values.serviceAccount.name | default (include "muster.name" .) -}}
{{- end -}}

{{- define "muster.tag" -}}
{{- .Values.image.tag | default .Chart.AppVersion -}}
{{- end -}}

{{- define "muster.agentImage" -}}
{{- $agent := .Values.agent.image -}}
{{- $agent.repository | default .Values.image.repository }}:{{ $agent.tag | default (include "muster.tag" .) -}}
{{- end -}}

{{/* The kinds of Kubeflow's that are served, as a JSON list. */}}
{{- define "muster.kubeflowKinds" -}}
{{ (.Values.kubeflow).kinds | default (list "TFJob" "PyTorchJob") | toJson }}
{{- end }}

{{/* Their plurals with each of `suffixes`, as a JSON list. */}}
{{- define "muster.kubeflowResources" -}}
{{- $all := list }}
{{- range $kind := include "muster.kubeflowKinds" .root | fromJsonArray }}
{{- range $.suffixes }}
{{- $all = append $all (print (lower $kind) "s" .) }}
{{- end }}
{{- end }}
{{- toJson $all }}
{{- end }}

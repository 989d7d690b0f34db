{{- /* Kueue's and Katib's webhooks look up the owner of each pod. */}}
{{- define "muster.kueueRules" }}
  - apiGroups: [muster.dev]
    resources: [trainingjobs]
    verbs: [get, list, watch]
{{- end }}

{{- define "muster.katibRules" }}
  - apiGroups: [muster.dev]
    resources: [trainingjobs]
    verbs: {{ .Values.rbac.katibTrials | default false | ternary "[get, list, watch, create, delete]" "[get]" }}
{{- end }}

{{- if .Values.rbac.create }}
{{- $name := include "muster.name" . }}
{{- if and .Values.rbac.kueue .Values.rbac.scheduling }}
{{- $to := dict "root" . "home" (dir .Values.rbac.kueue) "account" (base .Values.rbac.kueue) }}
{{- include "muster.grant" (merge (dict "name" (print $name "-kueue-" .Release.Namespace) "rules" "muster.kueueRules") $to) }}
{{- end }}
{{- if .Values.rbac.katib }}
{{- $to := dict "root" . "home" (dir .Values.rbac.katib) "account" (base .Values.rbac.katib) }}
{{- /* Katib watches its trials' kind in the whole cluster. */}}
{{- range .Values.rbac.katibTrials | default false | ternary (list) .Values.namespaces | default (list "") }}
{{- include "muster.grant" (merge (dict "name" (print $name "-katib-" $.Release.Namespace) "namespace" . "rules" "muster.katibRules") $to) }}
{{- end }}
{{- end }}
{{- end }}

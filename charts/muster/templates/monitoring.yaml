{{- /* The parentheses allow for --reuse-values from a release that had no such values. */}}
{{- $name := include "muster.name" . }}
{{- $labels := include "muster.labels" . | fromYaml }}
{{- $monitor := (.Values.monitoring).serviceMonitor | default dict }}
{{- $alerts := (.Values.monitoring).alerts | default dict }}
{{- $dashboard := (.Values.monitoring).dashboard | default dict }}

{{- if or ((.Values.monitoring).service).enabled $monitor.enabled }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name | trunc 55 | trimSuffix "-" }}-metrics
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- toYaml $labels | nindent 4 }}
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  # An unready operator may still lead, and its metrics say what is wrong.
  publishNotReadyAddresses: true
  selector:
    {{- include "muster.selector" . | nindent 4 }}
  ports:
    - {name: metrics, port: {{ .Values.port }}, targetPort: http}
{{- end }}

{{- if $monitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge dict ($monitor.labels | default dict) $labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "muster.selector" . | nindent 6 }}
      app.kubernetes.io/component: metrics
  endpoints:
    - port: metrics
      path: /metrics
      {{- with $monitor.interval }}
      interval: {{ . }}
      {{- end }}
{{- end }}

{{- if $alerts.enabled }}
{{- $group := (.Files.Get "files/alerts.yaml" | fromYaml).groups | first }}
{{- $unknown := $alerts.disabled | default list }}
{{- $rules := list }}
{{- range $group.rules }}
{{- if not (has .alert $unknown) }}
{{- $rules = append $rules . }}
{{- end }}
{{- $unknown = without $unknown .alert }}
{{- end }}
{{- with $unknown }}
{{- fail (printf "monitoring.alerts.disabled names no alert %s: see docs/reference/metrics.md" (join ", " .)) }}
{{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge dict ($alerts.labels | default dict) $labels | toYaml | nindent 4 }}
spec:
  groups:
    {{- list (set $group "rules" $rules) | toYaml | nindent 4 }}
{{- end }}

{{- if $dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-dashboard
  namespace: {{ $dashboard.namespace | default .Release.Namespace | quote }}
  labels:
    {{- merge dict ($dashboard.labels | default dict) (dict "grafana_dashboard" "1") $labels | toYaml | nindent 4 }}
  {{- with $dashboard.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  muster.json: |
    {{- .Files.Get "files/dashboard.json" | trim | nindent 4 }}
{{- end }}

apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "muster.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "muster.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels:
      {{- include "muster.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "muster.labels" . | fromYaml) (.Values.podLabels | default dict) | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "muster.serviceAccount" . | quote }}
      {{- include "muster.pod" . | nindent 6 }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              {{- include "muster.selector" . | nindent 14 }}
      containers:
        - name: operator
          {{- include "muster.container" . | nindent 10 }}
          args:
            {{- /* First, because deploy/kustomization.yaml finds it by position. */}}
            - {{ printf "--agent-image=%s" (include "muster.agentImage" .) | quote }}
            - --agent-image-pull-policy={{ .Values.agent.image.pullPolicy | default .Values.image.pullPolicy }}
            {{- range .Values.agent.image.pullSecrets }}
            - --agent-pull-secret={{ . }}
            {{- end }}
            {{- range .Values.namespaces }}
            - --namespace={{ . }}
            {{- end }}
            {{- if (.Values.kubeflow).enabled }}
            - --kubeflow
            {{- range include "muster.kubeflowKinds" . | fromJsonArray }}
            - --kubeflow-kind={{ . }}
            {{- end }}
            {{- range .Values.kubeflow.namespaces }}
            - --kubeflow-namespace={{ . }}
            {{- end }}
            {{- end }}
            {{- range $kind, $marks := .Values.unhealthyNodes }}
            {{- range $marks }}
            - --unhealthy-node-{{ trimSuffix "s" $kind }}={{ . }}
            {{- end }}
            {{- end }}
            {{- with .Values.scheduling }}
            {{- if .requireQueue }}
            - --require-queue
            {{- end }}
            {{- if and .gang (ne .gang "Auto") }}
            - --gang={{ .gang }}
            {{- end }}
            {{- with .queue }}
            - {{ printf "--gang-queue=%s" . | quote }}
            {{- end }}
            {{- with .coscheduler }}
            - {{ printf "--coscheduler=%s" . | quote }}
            {{- end }}
            {{- end }}
            {{- if eq ((.Values.network).isolation | default "Job") "None" }}
            - --network-isolation=None
            {{- end }}
            {{- range (.Values.network).allowFrom }}
            - {{ print "--network-allow-from=" (toJson .) | quote }}
            {{- end }}
            - --lease={{ include "muster.name" . }}
            - --listen=:{{ .Values.port }}
            - --log-format={{ .Values.log.format }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          ports:
            - name: http
              containerPort: {{ .Values.port }}
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 3
            timeoutSeconds: 3

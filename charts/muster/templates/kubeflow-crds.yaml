{{- /*
Made only where the cluster lacks them, and never deleted. `lookup` finds nothing under `helm template`, so there the
cluster's API versions decide: Argo CD passes them.
*/}}
{{- if and (.Values.kubeflow).enabled (dig "installCRDs" true .Values.kubeflow) }}
{{- $prefixes := dict "TFJob" "tf" "PyTorchJob" "pytorch" "JAXJob" "jax" "XGBoostJob" "xgb" }}
{{- range $kind := include "muster.kubeflowKinds" . | fromJsonArray }}
{{- $replicaSpecs := print (get $prefixes $kind) "ReplicaSpecs" }}
{{- $name := printf "%ss.kubeflow.org" (lower $kind) }}
{{- $found := lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" $name }}
{{- if not (or $found ($.Capabilities.APIVersions.Has (print "kubeflow.org/v1/" $kind))) }}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: {{ $name }}
  labels:
    {{- include "muster.labels" $ | nindent 4 }}
  annotations:
    {{- /* A hook is no part of the release, so no upgrade or rollback can touch what later takes its place. */}}
    {{- /* Argo CD, for which `lookup` finds nothing, would delete a hook before making it again. */}}
    {{- if lookup "v1" "Namespace" "" "kube-system" }}
    helm.sh/hook: pre-install,pre-upgrade
    {{- end }}
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    argocd.argoproj.io/compare-options: IgnoreExtraneous
spec:
  group: kubeflow.org
  scope: Namespaced
  names:
    kind: {{ $kind }}
    singular: {{ lower $kind }}
    plural: {{ lower $kind }}s
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns:
        - {name: State, type: string, jsonPath: ".status.conditions[-1:].type"}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Muster, type: string, priority: 1, jsonPath: '.status.conditions[?(@.type=="TakenOver")].reason'}
        - {name: Message, type: string, priority: 1, jsonPath: ".status.conditions[-1:].message"}
      subresources:
        status: {}
        scale:
          specReplicasPath: .spec.{{ $replicaSpecs }}.Worker.replicas
          statusReplicasPath: .status.replicaStatuses.Worker.active
          labelSelectorPath: .status.replicaStatuses.Worker.selector
      schema:
        openAPIV3Schema:
          description: A {{ $kind }} that Muster runs as a TrainingJob of the same name.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              required: [{{ $replicaSpecs }}]
              properties:
                {{ $replicaSpecs }}:
                  description: The replicas, template and restartPolicy of each role.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                runPolicy:
                  description: When the job is suspended, given up, cleaned up and deleted.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  # Kubeflow's Python client can't read a job without it.
                  default: {}
                  properties:
                    suspend: {type: boolean}
                    ttlSecondsAfterFinished: {type: integer, format: int32, minimum: 0}
                    managedBy: {type: string, maxLength: 253}
                  x-kubernetes-validations:
                    - rule: "has(self.managedBy) ? has(oldSelf.managedBy) && self.managedBy == oldSelf.managedBy : !has(oldSelf.managedBy)"
                      message: managedBy can't be changed, or two controllers could run the job
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
{{- end }}
{{- end }}
{{- end }}

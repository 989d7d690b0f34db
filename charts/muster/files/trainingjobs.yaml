# Generated from crates/api by `cargo xtask generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
  name: trainingjobs.muster.dev
spec:
  group: muster.dev
  names:
    kind: TrainingJob
    plural: trainingjobs
    shortNames:
    - tj
    singular: trainingjob
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.ready
      name: Ready
      type: string
    - jsonPath: .status.progress.step
      name: Step
      type: integer
    - jsonPath: .status.restarts.total
      name: Restarts
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.goodput.percent
      name: Goodput
      priority: 1
      type: integer
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: 'A distributed training run: chief, ps, worker and evaluator pods that end together.'
        properties:
          spec:
            description: What to run, and what to do when it ends.
            properties:
              activeDeadlineSeconds:
                description: How long the job may be active before it fails. Time spent suspended or queued is not counted.
                format: int32
                maximum: 2147483647
                minimum: 1.0
                type: integer
              agent:
                description: Settings for the agent that supervises each training program.
                properties:
                  enabled:
                    description: 'Without the agent, pods run as written, plus the environment and /dev/shm: no device filters, wait for addresses, progress, watchdog or spec.shutdown. Default: true.'
                    type: boolean
                  port:
                    description: 'The port on which the agent answers heartbeats. Default: 21000 plus the last three digits of spec.port, or the next one that no container lists.'
                    format: int32
                    maximum: 65535.0
                    minimum: 1.0
                    type: integer
                type: object
              cleanup:
                description: 'What becomes of pods when the job ends. Auto (the default): after success, delete those still running; after failure, stop them and keep their logs. Stop: always stop and keep. Delete: remove every pod. None: leave them running, for debugging.'
                enum:
                - Auto
                - Stop
                - Delete
                - None
                type: string
              code:
                description: The folder that `kubectl muster run --working-dir` has stored. The training container runs in a copy of it, at /muster/code.
                properties:
                  digest:
                    description: The start of the SHA-256 digest of the folder's archive.
                    maxLength: 32
                    pattern: ^[0-9a-f]{32}$
                    type: string
                  parts:
                    description: How many Secrets hold the archive.
                    format: int32
                    maximum: 10.0
                    minimum: 1.0
                    type: integer
                required:
                - digest
                - parts
                type: object
              completion:
                description: 'Who must succeed. Chief: the chief, or worker 0 where there is none. All: the chief and every worker. Default: All for JAX, XGBoost and PyTorch that isn''t elastic, else Chief.'
                enum:
                - Chief
                - All
                type: string
              container:
                description: 'The name of the training container. Default: the shared template''s first container, else each role''s first.'
                maxLength: 63
                minLength: 1
                type: string
              failure:
                description: What to do when a replica fails or is lost.
                properties:
                  backoffLimit:
                    description: 'How many counted restarts in a row are allowed. An hour of running without a fault clears the run. Evictions, preemptions and lost nodes are not counted. Default: 3.'
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  inPlace:
                    description: 'Whether a new attempt runs in the pods of the last, where those are sound. Their GPUs are kept, and their init containers don''t run again. Default: true.'
                    type: boolean
                  lostNodeTimeoutSeconds:
                    description: 'How long past its grace period a pod that won''t go is waited for, before it is removed by force. Its process may outlive it on a node that is cut off. 0 never forces. Default: 300.'
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  restart:
                    description: 'What restarts. Auto (the default): a worker that is not chief restarts alone if the job has a ps or is elastic, and anything else restarts the job. Replica: always alone. Job: always the job. An evaluator always restarts alone.'
                    enum:
                    - Auto
                    - Replica
                    - Job
                    type: string
                  rules:
                    description: What to do about particular failures. The first rule that matches wins.
                    items:
                      description: Matches a failure that meets every list given.
                      properties:
                        action:
                          description: Fail the job (or give up an evaluator), Restart and count it, or RestartUncounted.
                          enum:
                          - RestartUncounted
                          - Restart
                          - Fail
                          type: string
                        exitCodes:
                          description: The exit codes that it is for.
                          items:
                            format: int32
                            maximum: 255.0
                            minimum: 1.0
                            type: integer
                          maxItems: 256
                          type: array
                        reasons:
                          description: 'The reasons that it is for, as status.failures shows them: Error, OOMKilled, Evicted and so on. A disruption matches only a rule that names its reason.'
                          items:
                            maxLength: 63
                            minLength: 1
                            type: string
                          maxItems: 32
                          type: array
                        roles:
                          description: The roles that the rule is for.
                          items:
                            description: What a group of replicas does. The order is the order of ranks.
                            enum:
                            - chief
                            - master
                            - worker
                            - ps
                            - evaluator
                            type: string
                          maxItems: 5
                          type: array
                      required:
                      - action
                      type: object
                    maxItems: 32
                    type: array
                type: object
              framework:
                description: 'The framework whose variables the pods get: TensorFlow (the default), PyTorch, JAX, XGBoost, or Generic for only the MUSTER_ ones. Left out, a job whose pods would each train alone with PyTorch or JAX fails.'
                enum:
                - TensorFlow
                - PyTorch
                - JAX
                - XGBoost
                - Generic
                type: string
              network:
                description: Who may reach the job's pods.
                properties:
                  allowFrom:
                    description: 'Who else may reach every port, as in a NetworkPolicy''s from. Default: the operator''s setting.'
                    items:
                      description: NetworkPolicyPeer describes a peer to allow traffic to/from. Only certain combinations of fields are allowed
                      properties:
                        ipBlock:
                          description: ipBlock defines policy on a particular IPBlock. If this field is set then neither of the other fields can be.
                          properties:
                            cidr:
                              description: cidr is a string representing the IPBlock Valid examples are "192.168.1.0/24" or "2001:db8::/64"
                              type: string
                            except:
                              description: except is a slice of CIDRs that should not be included within an IPBlock Valid examples are "192.168.1.0/24" or "2001:db8::/64" Except values will be rejected if they are outside the cidr range
                              items:
                                type: string
                              type: array
                          required:
                          - cidr
                          type: object
                        namespaceSelector:
                          description: namespaceSelector selects namespaces using cluster-scoped labels. This field follows standard label selector semantics; if present but empty, it selects all namespaces.  If podSelector is also set, then the NetworkPolicyPeer as a whole selects the pods matching podSelector in the namespaces selected by namespaceSelector. Otherwise it selects all pods in the namespaces selected by namespaceSelector.
                          properties:
                            matchExpressions:
                              description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                              items:
                                description: A label selector requirement is a selector that contains values, a key, and an operator that relates the key and values.
                                properties:
                                  key:
                                    description: key is the label key that the selector applies to.
                                    type: string
                                  operator:
                                    description: operator represents a key's relationship to a set of values. Valid operators are In, NotIn, Exists and DoesNotExist.
                                    type: string
                                  values:
                                    description: values is an array of string values. If the operator is In or NotIn, the values array must be non-empty. If the operator is Exists or DoesNotExist, the values array must be empty. This array is replaced during a strategic merge patch.
                                    items:
                                      type: string
                                    type: array
                                required:
                                - key
                                - operator
                                type: object
                              type: array
                            matchLabels:
                              additionalProperties:
                                type: string
                              description: matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels map is equivalent to an element of matchExpressions, whose key field is "key", the operator is "In", and the values array contains only "value". The requirements are ANDed.
                              type: object
                          type: object
                        podSelector:
                          description: podSelector is a label selector which selects pods. This field follows standard label selector semantics; if present but empty, it selects all pods.  If namespaceSelector is also set, then the NetworkPolicyPeer as a whole selects the pods matching podSelector in the Namespaces selected by NamespaceSelector. Otherwise it selects the pods matching podSelector in the policy's own namespace.
                          properties:
                            matchExpressions:
                              description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                              items:
                                description: A label selector requirement is a selector that contains values, a key, and an operator that relates the key and values.
                                properties:
                                  key:
                                    description: key is the label key that the selector applies to.
                                    type: string
                                  operator:
                                    description: operator represents a key's relationship to a set of values. Valid operators are In, NotIn, Exists and DoesNotExist.
                                    type: string
                                  values:
                                    description: values is an array of string values. If the operator is In or NotIn, the values array must be non-empty. If the operator is Exists or DoesNotExist, the values array must be empty. This array is replaced during a strategic merge patch.
                                    items:
                                      type: string
                                    type: array
                                required:
                                - key
                                - operator
                                type: object
                              type: array
                            matchLabels:
                              additionalProperties:
                                type: string
                              description: matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels map is equivalent to an element of matchExpressions, whose key field is "key", the operator is "In", and the values array contains only "value". The requirements are ANDed.
                              type: object
                          type: object
                      type: object
                    maxItems: 32
                    type: array
                  isolation:
                    description: 'Job: a NetworkPolicy keeps other pods from spec.port, and from every port that the templates don''t declare. None: there is no policy. Default: the operator''s setting, which is Job.'
                    enum:
                    - Job
                    - None
                    type: string
                type: object
              perReplicaServices:
                description: 'Also make a headless Service named after each pod. Default: false.'
                type: boolean
              port:
                description: 'The port on which replicas reach each other. Default: 29500 for PyTorch, 1234 for JAX, 9091 for XGBoost, else 2222.'
                format: int32
                maximum: 65535.0
                minimum: 1.0
                type: integer
              pytorch:
                description: Settings for PyTorch.
                properties:
                  elastic:
                    description: 'Use torchrun''s rendezvous: training starts with minReplicas, and workers restart alone. Write `elastic: {}` for the defaults.'
                    properties:
                      backend:
                        description: 'The rendezvous backend. Default: c10d.'
                        maxLength: 63
                        minLength: 1
                        type: string
                      conf:
                        additionalProperties:
                          type: string
                        description: More settings for the backend, such as join_timeout.
                        maxProperties: 32
                        type: object
                      endpoint:
                        description: 'Where the rendezvous is, as host:port. Default: the chief.'
                        maxLength: 300
                        minLength: 1
                        type: string
                      id:
                        description: 'The rendezvous''s name. Default: one that is new in each attempt.'
                        maxLength: 253
                        minLength: 1
                        type: string
                      maxRestarts:
                        description: 'How often torchrun restarts a pod''s processes before it gives up. Losing a peer takes one. Default: 10.'
                        format: int32
                        maximum: 2147483647
                        minimum: 0.0
                        type: integer
                    type: object
                  processesPerReplica:
                    description: 'How many processes torchrun starts in each pod: a number, auto, cpu, gpu or xpu. Default: the pod''s GPUs, else 1.'
                    x-kubernetes-int-or-string: true
                type: object
              roles:
                additionalProperties:
                  default: {}
                  description: One role of the job.
                  properties:
                    finishGraceSeconds:
                      description: 'How long the role may go on after the chief succeeds. Default: 600 for the evaluator, 30 for workers in a job with no ps, else 0. The workers'' default is extended for one that is at work, to 600 at most.'
                      format: int32
                      maximum: 2147483647
                      minimum: 0.0
                      type: integer
                    minReplicas:
                      description: 'How many must run for the job to count as started, and the size of its share of a gang. Default: all; for the evaluator, 0.'
                      format: int32
                      maximum: 2147483647
                      minimum: 0.0
                      type: integer
                    replicas:
                      default: 1
                      description: 'How many pods the role has. 0 means that it is absent. The number of workers may change: the job saves, and goes on in a new attempt.'
                      format: int32
                      maximum: 10000.0
                      minimum: 0.0
                      type: integer
                    template:
                      description: Merged over the shared template. Maps merge; containers, env and volumes merge by name, and mounts by path; other lists replace.
                      properties:
                        metadata:
                          nullable: true
                          properties:
                            annotations:
                              additionalProperties:
                                type: string
                              nullable: true
                              type: object
                            creationTimestamp:
                              format: date-time
                              nullable: true
                              type: string
                            deletionGracePeriodSeconds:
                              format: int64
                              nullable: true
                              type: integer
                            deletionTimestamp:
                              format: date-time
                              nullable: true
                              type: string
                            finalizers:
                              items:
                                type: string
                              nullable: true
                              type: array
                            generateName:
                              nullable: true
                              type: string
                            generation:
                              format: int64
                              nullable: true
                              type: integer
                            labels:
                              additionalProperties:
                                type: string
                              nullable: true
                              type: object
                            managedFields:
                              items:
                                properties:
                                  apiVersion:
                                    nullable: true
                                    type: string
                                  fieldsType:
                                    nullable: true
                                    type: string
                                  fieldsV1:
                                    nullable: true
                                    type: object
                                  manager:
                                    nullable: true
                                    type: string
                                  operation:
                                    nullable: true
                                    type: string
                                  subresource:
                                    nullable: true
                                    type: string
                                  time:
                                    format: date-time
                                    nullable: true
                                    type: string
                                type: object
                              nullable: true
                              type: array
                            name:
                              nullable: true
                              type: string
                            namespace:
                              nullable: true
                              type: string
                            ownerReferences:
                              items:
                                properties:
                                  apiVersion:
                                    nullable: true
                                    type: string
                                  blockOwnerDeletion:
                                    nullable: true
                                    type: boolean
                                  controller:
                                    nullable: true
                                    type: boolean
                                  kind:
                                    nullable: true
                                    type: string
                                  name:
                                    type: string
                                  uid:
                                    nullable: true
                                    type: string
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            resourceVersion:
                              nullable: true
                              type: string
                            selfLink:
                              nullable: true
                              type: string
                            uid:
                              nullable: true
                              type: string
                          type: object
                        spec:
                          nullable: true
                          properties:
                            activeDeadlineSeconds:
                              format: int64
                              nullable: true
                              type: integer
                            affinity:
                              nullable: true
                              properties:
                                nodeAffinity:
                                  nullable: true
                                  properties:
                                    preferredDuringSchedulingIgnoredDuringExecution:
                                      items:
                                        properties:
                                          preference:
                                            nullable: true
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      nullable: true
                                                      type: string
                                                    operator:
                                                      nullable: true
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      nullable: true
                                                      type: array
                                                  type: object
                                                nullable: true
                                                type: array
                                              matchFields:
                                                items:
                                                  properties:
                                                    key:
                                                      nullable: true
                                                      type: string
                                                    operator:
                                                      nullable: true
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      nullable: true
                                                      type: array
                                                  type: object
                                                nullable: true
                                                type: array
                                            type: object
                                          weight:
                                            format: int32
                                            nullable: true
                                            type: integer
                                        type: object
                                      nullable: true
                                      type: array
                                    requiredDuringSchedulingIgnoredDuringExecution:
                                      nullable: true
                                      properties:
                                        nodeSelectorTerms:
                                          items:
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      nullable: true
                                                      type: string
                                                    operator:
                                                      nullable: true
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      nullable: true
                                                      type: array
                                                  type: object
                                                nullable: true
                                                type: array
                                              matchFields:
                                                items:
                                                  properties:
                                                    key:
                                                      nullable: true
                                                      type: string
                                                    operator:
                                                      nullable: true
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      nullable: true
                                                      type: array
                                                  type: object
                                                nullable: true
                                                type: array
                                            type: object
                                          nullable: true
                                          type: array
                                      type: object
                                  type: object
                                podAffinity:
                                  nullable: true
                                  properties:
                                    preferredDuringSchedulingIgnoredDuringExecution:
                                      items:
                                        properties:
                                          podAffinityTerm:
                                            nullable: true
                                            properties:
                                              labelSelector:
                                                nullable: true
                                                properties:
                                                  matchExpressions:
                                                    items:
                                                      properties:
                                                        key:
                                                          nullable: true
                                                          type: string
                                                        operator:
                                                          nullable: true
                                                          type: string
                                                        values:
                                                          items:
                                                            type: string
                                                          nullable: true
                                                          type: array
                                                      type: object
                                                    nullable: true
                                                    type: array
                                                  matchLabels:
                                                    additionalProperties:
                                                      type: string
                                                    nullable: true
                                                    type: object
                                                type: object
                                              matchLabelKeys:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                              mismatchLabelKeys:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                              namespaceSelector:
                                                nullable: true
                                                properties:
                                                  matchExpressions:
                                                    items:
                                                      properties:
                                                        key:
                                                          nullable: true
                                                          type: string
                                                        operator:
                                                          nullable: true
                                                          type: string
                                                        values:
                                                          items:
                                                            type: string
                                                          nullable: true
                                                          type: array
                                                      type: object
                                                    nullable: true
                                                    type: array
                                                  matchLabels:
                                                    additionalProperties:
                                                      type: string
                                                    nullable: true
                                                    type: object
                                                type: object
                                              namespaces:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                              topologyKey:
                                                nullable: true
                                                type: string
                                            type: object
                                          weight:
                                            format: int32
                                            nullable: true
                                            type: integer
                                        type: object
                                      nullable: true
                                      type: array
                                    requiredDuringSchedulingIgnoredDuringExecution:
                                      items:
                                        properties:
                                          labelSelector:
                                            nullable: true
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      nullable: true
                                                      type: string
                                                    operator:
                                                      nullable: true
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      nullable: true
                                                      type: array
                                                  type: object
                                                nullable: true
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                nullable: true
                                                type: object
                                            type: object
                                          matchLabelKeys:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                          mismatchLabelKeys:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                          namespaceSelector:
                                            nullable: true
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      nullable: true
                                                      type: string
                                                    operator:
                                                      nullable: true
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      nullable: true
                                                      type: array
                                                  type: object
                                                nullable: true
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                nullable: true
                                                type: object
                                            type: object
                                          namespaces:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                          topologyKey:
                                            nullable: true
                                            type: string
                                        type: object
                                      nullable: true
                                      type: array
                                  type: object
                                podAntiAffinity:
                                  nullable: true
                                  properties:
                                    preferredDuringSchedulingIgnoredDuringExecution:
                                      items:
                                        properties:
                                          podAffinityTerm:
                                            nullable: true
                                            properties:
                                              labelSelector:
                                                nullable: true
                                                properties:
                                                  matchExpressions:
                                                    items:
                                                      properties:
                                                        key:
                                                          nullable: true
                                                          type: string
                                                        operator:
                                                          nullable: true
                                                          type: string
                                                        values:
                                                          items:
                                                            type: string
                                                          nullable: true
                                                          type: array
                                                      type: object
                                                    nullable: true
                                                    type: array
                                                  matchLabels:
                                                    additionalProperties:
                                                      type: string
                                                    nullable: true
                                                    type: object
                                                type: object
                                              matchLabelKeys:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                              mismatchLabelKeys:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                              namespaceSelector:
                                                nullable: true
                                                properties:
                                                  matchExpressions:
                                                    items:
                                                      properties:
                                                        key:
                                                          nullable: true
                                                          type: string
                                                        operator:
                                                          nullable: true
                                                          type: string
                                                        values:
                                                          items:
                                                            type: string
                                                          nullable: true
                                                          type: array
                                                      type: object
                                                    nullable: true
                                                    type: array
                                                  matchLabels:
                                                    additionalProperties:
                                                      type: string
                                                    nullable: true
                                                    type: object
                                                type: object
                                              namespaces:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                              topologyKey:
                                                nullable: true
                                                type: string
                                            type: object
                                          weight:
                                            format: int32
                                            nullable: true
                                            type: integer
                                        type: object
                                      nullable: true
                                      type: array
                                    requiredDuringSchedulingIgnoredDuringExecution:
                                      items:
                                        properties:
                                          labelSelector:
                                            nullable: true
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      nullable: true
                                                      type: string
                                                    operator:
                                                      nullable: true
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      nullable: true
                                                      type: array
                                                  type: object
                                                nullable: true
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                nullable: true
                                                type: object
                                            type: object
                                          matchLabelKeys:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                          mismatchLabelKeys:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                          namespaceSelector:
                                            nullable: true
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      nullable: true
                                                      type: string
                                                    operator:
                                                      nullable: true
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      nullable: true
                                                      type: array
                                                  type: object
                                                nullable: true
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                nullable: true
                                                type: object
                                            type: object
                                          namespaces:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                          topologyKey:
                                            nullable: true
                                            type: string
                                        type: object
                                      nullable: true
                                      type: array
                                  type: object
                              type: object
                            automountServiceAccountToken:
                              nullable: true
                              type: boolean
                            containers:
                              items:
                                properties:
                                  args:
                                    items:
                                      type: string
                                    nullable: true
                                    type: array
                                  command:
                                    items:
                                      type: string
                                    nullable: true
                                    type: array
                                  env:
                                    items:
                                      properties:
                                        name:
                                          type: string
                                        value:
                                          nullable: true
                                          type: string
                                        valueFrom:
                                          nullable: true
                                          properties:
                                            configMapKeyRef:
                                              nullable: true
                                              properties:
                                                key:
                                                  nullable: true
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  nullable: true
                                                  type: boolean
                                              required:
                                              - name
                                              type: object
                                            fieldRef:
                                              nullable: true
                                              properties:
                                                apiVersion:
                                                  nullable: true
                                                  type: string
                                                fieldPath:
                                                  nullable: true
                                                  type: string
                                              type: object
                                            fileKeyRef:
                                              nullable: true
                                              properties:
                                                key:
                                                  nullable: true
                                                  type: string
                                                optional:
                                                  nullable: true
                                                  type: boolean
                                                path:
                                                  nullable: true
                                                  type: string
                                                volumeName:
                                                  nullable: true
                                                  type: string
                                              type: object
                                            resourceFieldRef:
                                              nullable: true
                                              properties:
                                                containerName:
                                                  nullable: true
                                                  type: string
                                                divisor:
                                                  nullable: true
                                                  x-kubernetes-int-or-string: true
                                                resource:
                                                  nullable: true
                                                  type: string
                                              type: object
                                            secretKeyRef:
                                              nullable: true
                                              properties:
                                                key:
                                                  nullable: true
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  nullable: true
                                                  type: boolean
                                              required:
                                              - name
                                              type: object
                                          type: object
                                      required:
                                      - name
                                      type: object
                                    nullable: true
                                    type: array
                                  envFrom:
                                    items:
                                      properties:
                                        configMapRef:
                                          nullable: true
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              nullable: true
                                              type: boolean
                                          required:
                                          - name
                                          type: object
                                        prefix:
                                          nullable: true
                                          type: string
                                        secretRef:
                                          nullable: true
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              nullable: true
                                              type: boolean
                                          required:
                                          - name
                                          type: object
                                      type: object
                                    nullable: true
                                    type: array
                                  image:
                                    nullable: true
                                    type: string
                                  imagePullPolicy:
                                    nullable: true
                                    type: string
                                  lifecycle:
                                    nullable: true
                                    properties:
                                      postStart:
                                        nullable: true
                                        properties:
                                          exec:
                                            nullable: true
                                            properties:
                                              command:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            type: object
                                          httpGet:
                                            nullable: true
                                            properties:
                                              host:
                                                nullable: true
                                                type: string
                                              httpHeaders:
                                                items:
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      nullable: true
                                                      type: string
                                                  required:
                                                  - name
                                                  type: object
                                                nullable: true
                                                type: array
                                              path:
                                                nullable: true
                                                type: string
                                              port:
                                                nullable: true
                                                x-kubernetes-int-or-string: true
                                              protocol:
                                                nullable: true
                                                type: string
                                              scheme:
                                                nullable: true
                                                type: string
                                            type: object
                                          sleep:
                                            nullable: true
                                            properties:
                                              seconds:
                                                format: int64
                                                nullable: true
                                                type: integer
                                            type: object
                                          tcpSocket:
                                            nullable: true
                                            properties:
                                              host:
                                                nullable: true
                                                type: string
                                              port:
                                                nullable: true
                                                x-kubernetes-int-or-string: true
                                            type: object
                                        type: object
                                      preStop:
                                        nullable: true
                                        properties:
                                          exec:
                                            nullable: true
                                            properties:
                                              command:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            type: object
                                          httpGet:
                                            nullable: true
                                            properties:
                                              host:
                                                nullable: true
                                                type: string
                                              httpHeaders:
                                                items:
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      nullable: true
                                                      type: string
                                                  required:
                                                  - name
                                                  type: object
                                                nullable: true
                                                type: array
                                              path:
                                                nullable: true
                                                type: string
                                              port:
                                                nullable: true
                                                x-kubernetes-int-or-string: true
                                              protocol:
                                                nullable: true
                                                type: string
                                              scheme:
                                                nullable: true
                                                type: string
                                            type: object
                                          sleep:
                                            nullable: true
                                            properties:
                                              seconds:
                                                format: int64
                                                nullable: true
                                                type: integer
                                            type: object
                                          tcpSocket:
                                            nullable: true
                                            properties:
                                              host:
                                                nullable: true
                                                type: string
                                              port:
                                                nullable: true
                                                x-kubernetes-int-or-string: true
                                            type: object
                                        type: object
                                      stopSignal:
                                        nullable: true
                                        type: string
                                    type: object
                                  livenessProbe:
                                    nullable: true
                                    properties:
                                      exec:
                                        nullable: true
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                        type: object
                                      failureThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      grpc:
                                        nullable: true
                                        properties:
                                          mode:
                                            nullable: true
                                            type: string
                                          port:
                                            format: int32
                                            nullable: true
                                            type: integer
                                          service:
                                            nullable: true
                                            type: string
                                        type: object
                                      httpGet:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  nullable: true
                                                  type: string
                                              required:
                                              - name
                                              type: object
                                            nullable: true
                                            type: array
                                          path:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          protocol:
                                            nullable: true
                                            type: string
                                          scheme:
                                            nullable: true
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      periodSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      successThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      tcpSocket:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                        type: object
                                      terminationGracePeriodSeconds:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      timeoutSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                    type: object
                                  name:
                                    maxLength: 63
                                    type: string
                                  ports:
                                    items:
                                      properties:
                                        containerPort:
                                          format: int32
                                          nullable: true
                                          type: integer
                                        hostIP:
                                          nullable: true
                                          type: string
                                        hostPort:
                                          format: int32
                                          nullable: true
                                          type: integer
                                        name:
                                          nullable: true
                                          type: string
                                        protocol:
                                          nullable: true
                                          type: string
                                      type: object
                                    nullable: true
                                    type: array
                                  readinessProbe:
                                    nullable: true
                                    properties:
                                      exec:
                                        nullable: true
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                        type: object
                                      failureThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      grpc:
                                        nullable: true
                                        properties:
                                          mode:
                                            nullable: true
                                            type: string
                                          port:
                                            format: int32
                                            nullable: true
                                            type: integer
                                          service:
                                            nullable: true
                                            type: string
                                        type: object
                                      httpGet:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  nullable: true
                                                  type: string
                                              required:
                                              - name
                                              type: object
                                            nullable: true
                                            type: array
                                          path:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          protocol:
                                            nullable: true
                                            type: string
                                          scheme:
                                            nullable: true
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      periodSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      successThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      tcpSocket:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                        type: object
                                      terminationGracePeriodSeconds:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      timeoutSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                    type: object
                                  resizePolicy:
                                    items:
                                      properties:
                                        resourceName:
                                          nullable: true
                                          type: string
                                        restartPolicy:
                                          nullable: true
                                          type: string
                                      type: object
                                    nullable: true
                                    type: array
                                  resources:
                                    nullable: true
                                    properties:
                                      claims:
                                        items:
                                          properties:
                                            name:
                                              type: string
                                            request:
                                              nullable: true
                                              type: string
                                          required:
                                          - name
                                          type: object
                                        nullable: true
                                        type: array
                                      limits:
                                        additionalProperties:
                                          pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                          x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                        type: object
                                      requests:
                                        additionalProperties:
                                          pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                          x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                        type: object
                                    type: object
                                  restartPolicy:
                                    nullable: true
                                    type: string
                                  restartPolicyRules:
                                    items:
                                      properties:
                                        action:
                                          nullable: true
                                          type: string
                                        exitCodes:
                                          nullable: true
                                          properties:
                                            operator:
                                              nullable: true
                                              type: string
                                            values:
                                              items:
                                                format: int32
                                                type: integer
                                              nullable: true
                                              type: array
                                          type: object
                                      type: object
                                    nullable: true
                                    type: array
                                  securityContext:
                                    nullable: true
                                    properties:
                                      allowPrivilegeEscalation:
                                        nullable: true
                                        type: boolean
                                      appArmorProfile:
                                        nullable: true
                                        properties:
                                          localhostProfile:
                                            nullable: true
                                            type: string
                                          type:
                                            nullable: true
                                            type: string
                                        type: object
                                      capabilities:
                                        nullable: true
                                        properties:
                                          add:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                          drop:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                        type: object
                                      privileged:
                                        nullable: true
                                        type: boolean
                                      procMount:
                                        nullable: true
                                        type: string
                                      readOnlyRootFilesystem:
                                        nullable: true
                                        type: boolean
                                      runAsGroup:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      runAsNonRoot:
                                        nullable: true
                                        type: boolean
                                      runAsUser:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      seLinuxOptions:
                                        nullable: true
                                        properties:
                                          level:
                                            nullable: true
                                            type: string
                                          role:
                                            nullable: true
                                            type: string
                                          type:
                                            nullable: true
                                            type: string
                                          user:
                                            nullable: true
                                            type: string
                                        type: object
                                      seccompProfile:
                                        nullable: true
                                        properties:
                                          localhostProfile:
                                            nullable: true
                                            type: string
                                          type:
                                            nullable: true
                                            type: string
                                        type: object
                                      windowsOptions:
                                        nullable: true
                                        properties:
                                          gmsaCredentialSpec:
                                            nullable: true
                                            type: string
                                          gmsaCredentialSpecName:
                                            nullable: true
                                            type: string
                                          hostProcess:
                                            nullable: true
                                            type: boolean
                                          runAsUserName:
                                            nullable: true
                                            type: string
                                        type: object
                                    type: object
                                  startupProbe:
                                    nullable: true
                                    properties:
                                      exec:
                                        nullable: true
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                        type: object
                                      failureThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      grpc:
                                        nullable: true
                                        properties:
                                          mode:
                                            nullable: true
                                            type: string
                                          port:
                                            format: int32
                                            nullable: true
                                            type: integer
                                          service:
                                            nullable: true
                                            type: string
                                        type: object
                                      httpGet:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  nullable: true
                                                  type: string
                                              required:
                                              - name
                                              type: object
                                            nullable: true
                                            type: array
                                          path:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          protocol:
                                            nullable: true
                                            type: string
                                          scheme:
                                            nullable: true
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      periodSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      successThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      tcpSocket:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                        type: object
                                      terminationGracePeriodSeconds:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      timeoutSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                    type: object
                                  stdin:
                                    nullable: true
                                    type: boolean
                                  stdinOnce:
                                    nullable: true
                                    type: boolean
                                  terminationMessagePath:
                                    nullable: true
                                    type: string
                                  terminationMessagePolicy:
                                    nullable: true
                                    type: string
                                  tty:
                                    nullable: true
                                    type: boolean
                                  volumeDevices:
                                    items:
                                      properties:
                                        devicePath:
                                          nullable: true
                                          type: string
                                        name:
                                          type: string
                                      required:
                                      - name
                                      type: object
                                    nullable: true
                                    type: array
                                  volumeMounts:
                                    items:
                                      properties:
                                        bindMountOptions:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        mountPath:
                                          type: string
                                        mountPropagation:
                                          nullable: true
                                          type: string
                                        name:
                                          type: string
                                        readOnly:
                                          nullable: true
                                          type: boolean
                                        recursiveReadOnly:
                                          nullable: true
                                          type: string
                                        subPath:
                                          nullable: true
                                          type: string
                                        subPathExpr:
                                          nullable: true
                                          type: string
                                      required:
                                      - mountPath
                                      - name
                                      type: object
                                    nullable: true
                                    type: array
                                  workingDir:
                                    nullable: true
                                    type: string
                                required:
                                - name
                                type: object
                              maxItems: 64
                              nullable: true
                              type: array
                            dnsConfig:
                              nullable: true
                              properties:
                                nameservers:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                options:
                                  items:
                                    properties:
                                      name:
                                        nullable: true
                                        type: string
                                      value:
                                        nullable: true
                                        type: string
                                    type: object
                                  nullable: true
                                  type: array
                                searches:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                              type: object
                            dnsPolicy:
                              nullable: true
                              type: string
                            enableServiceLinks:
                              nullable: true
                              type: boolean
                            ephemeralContainers:
                              items:
                                properties:
                                  args:
                                    items:
                                      type: string
                                    nullable: true
                                    type: array
                                  command:
                                    items:
                                      type: string
                                    nullable: true
                                    type: array
                                  env:
                                    items:
                                      properties:
                                        name:
                                          type: string
                                        value:
                                          nullable: true
                                          type: string
                                        valueFrom:
                                          nullable: true
                                          properties:
                                            configMapKeyRef:
                                              nullable: true
                                              properties:
                                                key:
                                                  nullable: true
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  nullable: true
                                                  type: boolean
                                              required:
                                              - name
                                              type: object
                                            fieldRef:
                                              nullable: true
                                              properties:
                                                apiVersion:
                                                  nullable: true
                                                  type: string
                                                fieldPath:
                                                  nullable: true
                                                  type: string
                                              type: object
                                            fileKeyRef:
                                              nullable: true
                                              properties:
                                                key:
                                                  nullable: true
                                                  type: string
                                                optional:
                                                  nullable: true
                                                  type: boolean
                                                path:
                                                  nullable: true
                                                  type: string
                                                volumeName:
                                                  nullable: true
                                                  type: string
                                              type: object
                                            resourceFieldRef:
                                              nullable: true
                                              properties:
                                                containerName:
                                                  nullable: true
                                                  type: string
                                                divisor:
                                                  nullable: true
                                                  x-kubernetes-int-or-string: true
                                                resource:
                                                  nullable: true
                                                  type: string
                                              type: object
                                            secretKeyRef:
                                              nullable: true
                                              properties:
                                                key:
                                                  nullable: true
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  nullable: true
                                                  type: boolean
                                              required:
                                              - name
                                              type: object
                                          type: object
                                      required:
                                      - name
                                      type: object
                                    nullable: true
                                    type: array
                                  envFrom:
                                    items:
                                      properties:
                                        configMapRef:
                                          nullable: true
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              nullable: true
                                              type: boolean
                                          required:
                                          - name
                                          type: object
                                        prefix:
                                          nullable: true
                                          type: string
                                        secretRef:
                                          nullable: true
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              nullable: true
                                              type: boolean
                                          required:
                                          - name
                                          type: object
                                      type: object
                                    nullable: true
                                    type: array
                                  image:
                                    nullable: true
                                    type: string
                                  imagePullPolicy:
                                    nullable: true
                                    type: string
                                  lifecycle:
                                    nullable: true
                                    properties:
                                      postStart:
                                        nullable: true
                                        properties:
                                          exec:
                                            nullable: true
                                            properties:
                                              command:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            type: object
                                          httpGet:
                                            nullable: true
                                            properties:
                                              host:
                                                nullable: true
                                                type: string
                                              httpHeaders:
                                                items:
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      nullable: true
                                                      type: string
                                                  required:
                                                  - name
                                                  type: object
                                                nullable: true
                                                type: array
                                              path:
                                                nullable: true
                                                type: string
                                              port:
                                                nullable: true
                                                x-kubernetes-int-or-string: true
                                              protocol:
                                                nullable: true
                                                type: string
                                              scheme:
                                                nullable: true
                                                type: string
                                            type: object
                                          sleep:
                                            nullable: true
                                            properties:
                                              seconds:
                                                format: int64
                                                nullable: true
                                                type: integer
                                            type: object
                                          tcpSocket:
                                            nullable: true
                                            properties:
                                              host:
                                                nullable: true
                                                type: string
                                              port:
                                                nullable: true
                                                x-kubernetes-int-or-string: true
                                            type: object
                                        type: object
                                      preStop:
                                        nullable: true
                                        properties:
                                          exec:
                                            nullable: true
                                            properties:
                                              command:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            type: object
                                          httpGet:
                                            nullable: true
                                            properties:
                                              host:
                                                nullable: true
                                                type: string
                                              httpHeaders:
                                                items:
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      nullable: true
                                                      type: string
                                                  required:
                                                  - name
                                                  type: object
                                                nullable: true
                                                type: array
                                              path:
                                                nullable: true
                                                type: string
                                              port:
                                                nullable: true
                                                x-kubernetes-int-or-string: true
                                              protocol:
                                                nullable: true
                                                type: string
                                              scheme:
                                                nullable: true
                                                type: string
                                            type: object
                                          sleep:
                                            nullable: true
                                            properties:
                                              seconds:
                                                format: int64
                                                nullable: true
                                                type: integer
                                            type: object
                                          tcpSocket:
                                            nullable: true
                                            properties:
                                              host:
                                                nullable: true
                                                type: string
                                              port:
                                                nullable: true
                                                x-kubernetes-int-or-string: true
                                            type: object
                                        type: object
                                      stopSignal:
                                        nullable: true
                                        type: string
                                    type: object
                                  livenessProbe:
                                    nullable: true
                                    properties:
                                      exec:
                                        nullable: true
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                        type: object
                                      failureThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      grpc:
                                        nullable: true
                                        properties:
                                          mode:
                                            nullable: true
                                            type: string
                                          port:
                                            format: int32
                                            nullable: true
                                            type: integer
                                          service:
                                            nullable: true
                                            type: string
                                        type: object
                                      httpGet:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  nullable: true
                                                  type: string
                                              required:
                                              - name
                                              type: object
                                            nullable: true
                                            type: array
                                          path:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          protocol:
                                            nullable: true
                                            type: string
                                          scheme:
                                            nullable: true
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      periodSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      successThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      tcpSocket:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                        type: object
                                      terminationGracePeriodSeconds:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      timeoutSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                    type: object
                                  name:
                                    type: string
                                  ports:
                                    items:
                                      properties:
                                        containerPort:
                                          format: int32
                                          nullable: true
                                          type: integer
                                        hostIP:
                                          nullable: true
                                          type: string
                                        hostPort:
                                          format: int32
                                          nullable: true
                                          type: integer
                                        name:
                                          nullable: true
                                          type: string
                                        protocol:
                                          nullable: true
                                          type: string
                                      type: object
                                    nullable: true
                                    type: array
                                  readinessProbe:
                                    nullable: true
                                    properties:
                                      exec:
                                        nullable: true
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                        type: object
                                      failureThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      grpc:
                                        nullable: true
                                        properties:
                                          mode:
                                            nullable: true
                                            type: string
                                          port:
                                            format: int32
                                            nullable: true
                                            type: integer
                                          service:
                                            nullable: true
                                            type: string
                                        type: object
                                      httpGet:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  nullable: true
                                                  type: string
                                              required:
                                              - name
                                              type: object
                                            nullable: true
                                            type: array
                                          path:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          protocol:
                                            nullable: true
                                            type: string
                                          scheme:
                                            nullable: true
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      periodSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      successThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      tcpSocket:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                        type: object
                                      terminationGracePeriodSeconds:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      timeoutSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                    type: object
                                  resizePolicy:
                                    items:
                                      properties:
                                        resourceName:
                                          nullable: true
                                          type: string
                                        restartPolicy:
                                          nullable: true
                                          type: string
                                      type: object
                                    nullable: true
                                    type: array
                                  resources:
                                    nullable: true
                                    properties:
                                      claims:
                                        items:
                                          properties:
                                            name:
                                              type: string
                                            request:
                                              nullable: true
                                              type: string
                                          required:
                                          - name
                                          type: object
                                        nullable: true
                                        type: array
                                      limits:
                                        additionalProperties:
                                          pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                          x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                        type: object
                                      requests:
                                        additionalProperties:
                                          pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                          x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                        type: object
                                    type: object
                                  restartPolicy:
                                    nullable: true
                                    type: string
                                  restartPolicyRules:
                                    items:
                                      properties:
                                        action:
                                          nullable: true
                                          type: string
                                        exitCodes:
                                          nullable: true
                                          properties:
                                            operator:
                                              nullable: true
                                              type: string
                                            values:
                                              items:
                                                format: int32
                                                type: integer
                                              nullable: true
                                              type: array
                                          type: object
                                      type: object
                                    nullable: true
                                    type: array
                                  securityContext:
                                    nullable: true
                                    properties:
                                      allowPrivilegeEscalation:
                                        nullable: true
                                        type: boolean
                                      appArmorProfile:
                                        nullable: true
                                        properties:
                                          localhostProfile:
                                            nullable: true
                                            type: string
                                          type:
                                            nullable: true
                                            type: string
                                        type: object
                                      capabilities:
                                        nullable: true
                                        properties:
                                          add:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                          drop:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                        type: object
                                      privileged:
                                        nullable: true
                                        type: boolean
                                      procMount:
                                        nullable: true
                                        type: string
                                      readOnlyRootFilesystem:
                                        nullable: true
                                        type: boolean
                                      runAsGroup:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      runAsNonRoot:
                                        nullable: true
                                        type: boolean
                                      runAsUser:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      seLinuxOptions:
                                        nullable: true
                                        properties:
                                          level:
                                            nullable: true
                                            type: string
                                          role:
                                            nullable: true
                                            type: string
                                          type:
                                            nullable: true
                                            type: string
                                          user:
                                            nullable: true
                                            type: string
                                        type: object
                                      seccompProfile:
                                        nullable: true
                                        properties:
                                          localhostProfile:
                                            nullable: true
                                            type: string
                                          type:
                                            nullable: true
                                            type: string
                                        type: object
                                      windowsOptions:
                                        nullable: true
                                        properties:
                                          gmsaCredentialSpec:
                                            nullable: true
                                            type: string
                                          gmsaCredentialSpecName:
                                            nullable: true
                                            type: string
                                          hostProcess:
                                            nullable: true
                                            type: boolean
                                          runAsUserName:
                                            nullable: true
                                            type: string
                                        type: object
                                    type: object
                                  startupProbe:
                                    nullable: true
                                    properties:
                                      exec:
                                        nullable: true
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                        type: object
                                      failureThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      grpc:
                                        nullable: true
                                        properties:
                                          mode:
                                            nullable: true
                                            type: string
                                          port:
                                            format: int32
                                            nullable: true
                                            type: integer
                                          service:
                                            nullable: true
                                            type: string
                                        type: object
                                      httpGet:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  nullable: true
                                                  type: string
                                              required:
                                              - name
                                              type: object
                                            nullable: true
                                            type: array
                                          path:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          protocol:
                                            nullable: true
                                            type: string
                                          scheme:
                                            nullable: true
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      periodSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      successThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      tcpSocket:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                        type: object
                                      terminationGracePeriodSeconds:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      timeoutSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                    type: object
                                  stdin:
                                    nullable: true
                                    type: boolean
                                  stdinOnce:
                                    nullable: true
                                    type: boolean
                                  targetContainerName:
                                    nullable: true
                                    type: string
                                  terminationMessagePath:
                                    nullable: true
                                    type: string
                                  terminationMessagePolicy:
                                    nullable: true
                                    type: string
                                  tty:
                                    nullable: true
                                    type: boolean
                                  volumeDevices:
                                    items:
                                      properties:
                                        devicePath:
                                          nullable: true
                                          type: string
                                        name:
                                          type: string
                                      required:
                                      - name
                                      type: object
                                    nullable: true
                                    type: array
                                  volumeMounts:
                                    items:
                                      properties:
                                        bindMountOptions:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        mountPath:
                                          type: string
                                        mountPropagation:
                                          nullable: true
                                          type: string
                                        name:
                                          type: string
                                        readOnly:
                                          nullable: true
                                          type: boolean
                                        recursiveReadOnly:
                                          nullable: true
                                          type: string
                                        subPath:
                                          nullable: true
                                          type: string
                                        subPathExpr:
                                          nullable: true
                                          type: string
                                      required:
                                      - mountPath
                                      - name
                                      type: object
                                    nullable: true
                                    type: array
                                  workingDir:
                                    nullable: true
                                    type: string
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            evictionResponders:
                              items:
                                properties:
                                  name:
                                    type: string
                                  priority:
                                    format: int32
                                    nullable: true
                                    type: integer
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            hostAliases:
                              items:
                                properties:
                                  hostnames:
                                    items:
                                      type: string
                                    nullable: true
                                    type: array
                                  ip:
                                    nullable: true
                                    type: string
                                type: object
                              nullable: true
                              type: array
                            hostIPC:
                              nullable: true
                              type: boolean
                            hostNetwork:
                              nullable: true
                              type: boolean
                            hostPID:
                              nullable: true
                              type: boolean
                            hostUsers:
                              nullable: true
                              type: boolean
                            hostname:
                              nullable: true
                              type: string
                            hostnameOverride:
                              nullable: true
                              type: string
                            imagePullSecrets:
                              items:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            initContainers:
                              items:
                                properties:
                                  args:
                                    items:
                                      type: string
                                    nullable: true
                                    type: array
                                  command:
                                    items:
                                      type: string
                                    nullable: true
                                    type: array
                                  env:
                                    items:
                                      properties:
                                        name:
                                          type: string
                                        value:
                                          nullable: true
                                          type: string
                                        valueFrom:
                                          nullable: true
                                          properties:
                                            configMapKeyRef:
                                              nullable: true
                                              properties:
                                                key:
                                                  nullable: true
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  nullable: true
                                                  type: boolean
                                              required:
                                              - name
                                              type: object
                                            fieldRef:
                                              nullable: true
                                              properties:
                                                apiVersion:
                                                  nullable: true
                                                  type: string
                                                fieldPath:
                                                  nullable: true
                                                  type: string
                                              type: object
                                            fileKeyRef:
                                              nullable: true
                                              properties:
                                                key:
                                                  nullable: true
                                                  type: string
                                                optional:
                                                  nullable: true
                                                  type: boolean
                                                path:
                                                  nullable: true
                                                  type: string
                                                volumeName:
                                                  nullable: true
                                                  type: string
                                              type: object
                                            resourceFieldRef:
                                              nullable: true
                                              properties:
                                                containerName:
                                                  nullable: true
                                                  type: string
                                                divisor:
                                                  nullable: true
                                                  x-kubernetes-int-or-string: true
                                                resource:
                                                  nullable: true
                                                  type: string
                                              type: object
                                            secretKeyRef:
                                              nullable: true
                                              properties:
                                                key:
                                                  nullable: true
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  nullable: true
                                                  type: boolean
                                              required:
                                              - name
                                              type: object
                                          type: object
                                      required:
                                      - name
                                      type: object
                                    nullable: true
                                    type: array
                                  envFrom:
                                    items:
                                      properties:
                                        configMapRef:
                                          nullable: true
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              nullable: true
                                              type: boolean
                                          required:
                                          - name
                                          type: object
                                        prefix:
                                          nullable: true
                                          type: string
                                        secretRef:
                                          nullable: true
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              nullable: true
                                              type: boolean
                                          required:
                                          - name
                                          type: object
                                      type: object
                                    nullable: true
                                    type: array
                                  image:
                                    nullable: true
                                    type: string
                                  imagePullPolicy:
                                    nullable: true
                                    type: string
                                  lifecycle:
                                    nullable: true
                                    properties:
                                      postStart:
                                        nullable: true
                                        properties:
                                          exec:
                                            nullable: true
                                            properties:
                                              command:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            type: object
                                          httpGet:
                                            nullable: true
                                            properties:
                                              host:
                                                nullable: true
                                                type: string
                                              httpHeaders:
                                                items:
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      nullable: true
                                                      type: string
                                                  required:
                                                  - name
                                                  type: object
                                                nullable: true
                                                type: array
                                              path:
                                                nullable: true
                                                type: string
                                              port:
                                                nullable: true
                                                x-kubernetes-int-or-string: true
                                              protocol:
                                                nullable: true
                                                type: string
                                              scheme:
                                                nullable: true
                                                type: string
                                            type: object
                                          sleep:
                                            nullable: true
                                            properties:
                                              seconds:
                                                format: int64
                                                nullable: true
                                                type: integer
                                            type: object
                                          tcpSocket:
                                            nullable: true
                                            properties:
                                              host:
                                                nullable: true
                                                type: string
                                              port:
                                                nullable: true
                                                x-kubernetes-int-or-string: true
                                            type: object
                                        type: object
                                      preStop:
                                        nullable: true
                                        properties:
                                          exec:
                                            nullable: true
                                            properties:
                                              command:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            type: object
                                          httpGet:
                                            nullable: true
                                            properties:
                                              host:
                                                nullable: true
                                                type: string
                                              httpHeaders:
                                                items:
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      nullable: true
                                                      type: string
                                                  required:
                                                  - name
                                                  type: object
                                                nullable: true
                                                type: array
                                              path:
                                                nullable: true
                                                type: string
                                              port:
                                                nullable: true
                                                x-kubernetes-int-or-string: true
                                              protocol:
                                                nullable: true
                                                type: string
                                              scheme:
                                                nullable: true
                                                type: string
                                            type: object
                                          sleep:
                                            nullable: true
                                            properties:
                                              seconds:
                                                format: int64
                                                nullable: true
                                                type: integer
                                            type: object
                                          tcpSocket:
                                            nullable: true
                                            properties:
                                              host:
                                                nullable: true
                                                type: string
                                              port:
                                                nullable: true
                                                x-kubernetes-int-or-string: true
                                            type: object
                                        type: object
                                      stopSignal:
                                        nullable: true
                                        type: string
                                    type: object
                                  livenessProbe:
                                    nullable: true
                                    properties:
                                      exec:
                                        nullable: true
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                        type: object
                                      failureThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      grpc:
                                        nullable: true
                                        properties:
                                          mode:
                                            nullable: true
                                            type: string
                                          port:
                                            format: int32
                                            nullable: true
                                            type: integer
                                          service:
                                            nullable: true
                                            type: string
                                        type: object
                                      httpGet:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  nullable: true
                                                  type: string
                                              required:
                                              - name
                                              type: object
                                            nullable: true
                                            type: array
                                          path:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          protocol:
                                            nullable: true
                                            type: string
                                          scheme:
                                            nullable: true
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      periodSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      successThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      tcpSocket:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                        type: object
                                      terminationGracePeriodSeconds:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      timeoutSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                    type: object
                                  name:
                                    type: string
                                  ports:
                                    items:
                                      properties:
                                        containerPort:
                                          format: int32
                                          nullable: true
                                          type: integer
                                        hostIP:
                                          nullable: true
                                          type: string
                                        hostPort:
                                          format: int32
                                          nullable: true
                                          type: integer
                                        name:
                                          nullable: true
                                          type: string
                                        protocol:
                                          nullable: true
                                          type: string
                                      type: object
                                    nullable: true
                                    type: array
                                  readinessProbe:
                                    nullable: true
                                    properties:
                                      exec:
                                        nullable: true
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                        type: object
                                      failureThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      grpc:
                                        nullable: true
                                        properties:
                                          mode:
                                            nullable: true
                                            type: string
                                          port:
                                            format: int32
                                            nullable: true
                                            type: integer
                                          service:
                                            nullable: true
                                            type: string
                                        type: object
                                      httpGet:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  nullable: true
                                                  type: string
                                              required:
                                              - name
                                              type: object
                                            nullable: true
                                            type: array
                                          path:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          protocol:
                                            nullable: true
                                            type: string
                                          scheme:
                                            nullable: true
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      periodSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      successThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      tcpSocket:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                        type: object
                                      terminationGracePeriodSeconds:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      timeoutSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                    type: object
                                  resizePolicy:
                                    items:
                                      properties:
                                        resourceName:
                                          nullable: true
                                          type: string
                                        restartPolicy:
                                          nullable: true
                                          type: string
                                      type: object
                                    nullable: true
                                    type: array
                                  resources:
                                    nullable: true
                                    properties:
                                      claims:
                                        items:
                                          properties:
                                            name:
                                              type: string
                                            request:
                                              nullable: true
                                              type: string
                                          required:
                                          - name
                                          type: object
                                        nullable: true
                                        type: array
                                      limits:
                                        additionalProperties:
                                          pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                          x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                        type: object
                                      requests:
                                        additionalProperties:
                                          pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                          x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                        type: object
                                    type: object
                                  restartPolicy:
                                    nullable: true
                                    type: string
                                  restartPolicyRules:
                                    items:
                                      properties:
                                        action:
                                          nullable: true
                                          type: string
                                        exitCodes:
                                          nullable: true
                                          properties:
                                            operator:
                                              nullable: true
                                              type: string
                                            values:
                                              items:
                                                format: int32
                                                type: integer
                                              nullable: true
                                              type: array
                                          type: object
                                      type: object
                                    nullable: true
                                    type: array
                                  securityContext:
                                    nullable: true
                                    properties:
                                      allowPrivilegeEscalation:
                                        nullable: true
                                        type: boolean
                                      appArmorProfile:
                                        nullable: true
                                        properties:
                                          localhostProfile:
                                            nullable: true
                                            type: string
                                          type:
                                            nullable: true
                                            type: string
                                        type: object
                                      capabilities:
                                        nullable: true
                                        properties:
                                          add:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                          drop:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                        type: object
                                      privileged:
                                        nullable: true
                                        type: boolean
                                      procMount:
                                        nullable: true
                                        type: string
                                      readOnlyRootFilesystem:
                                        nullable: true
                                        type: boolean
                                      runAsGroup:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      runAsNonRoot:
                                        nullable: true
                                        type: boolean
                                      runAsUser:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      seLinuxOptions:
                                        nullable: true
                                        properties:
                                          level:
                                            nullable: true
                                            type: string
                                          role:
                                            nullable: true
                                            type: string
                                          type:
                                            nullable: true
                                            type: string
                                          user:
                                            nullable: true
                                            type: string
                                        type: object
                                      seccompProfile:
                                        nullable: true
                                        properties:
                                          localhostProfile:
                                            nullable: true
                                            type: string
                                          type:
                                            nullable: true
                                            type: string
                                        type: object
                                      windowsOptions:
                                        nullable: true
                                        properties:
                                          gmsaCredentialSpec:
                                            nullable: true
                                            type: string
                                          gmsaCredentialSpecName:
                                            nullable: true
                                            type: string
                                          hostProcess:
                                            nullable: true
                                            type: boolean
                                          runAsUserName:
                                            nullable: true
                                            type: string
                                        type: object
                                    type: object
                                  startupProbe:
                                    nullable: true
                                    properties:
                                      exec:
                                        nullable: true
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            nullable: true
                                            type: array
                                        type: object
                                      failureThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      grpc:
                                        nullable: true
                                        properties:
                                          mode:
                                            nullable: true
                                            type: string
                                          port:
                                            format: int32
                                            nullable: true
                                            type: integer
                                          service:
                                            nullable: true
                                            type: string
                                        type: object
                                      httpGet:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  nullable: true
                                                  type: string
                                              required:
                                              - name
                                              type: object
                                            nullable: true
                                            type: array
                                          path:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          protocol:
                                            nullable: true
                                            type: string
                                          scheme:
                                            nullable: true
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      periodSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      successThreshold:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      tcpSocket:
                                        nullable: true
                                        properties:
                                          host:
                                            nullable: true
                                            type: string
                                          port:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                        type: object
                                      terminationGracePeriodSeconds:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      timeoutSeconds:
                                        format: int32
                                        nullable: true
                                        type: integer
                                    type: object
                                  stdin:
                                    nullable: true
                                    type: boolean
                                  stdinOnce:
                                    nullable: true
                                    type: boolean
                                  terminationMessagePath:
                                    nullable: true
                                    type: string
                                  terminationMessagePolicy:
                                    nullable: true
                                    type: string
                                  tty:
                                    nullable: true
                                    type: boolean
                                  volumeDevices:
                                    items:
                                      properties:
                                        devicePath:
                                          nullable: true
                                          type: string
                                        name:
                                          type: string
                                      required:
                                      - name
                                      type: object
                                    nullable: true
                                    type: array
                                  volumeMounts:
                                    items:
                                      properties:
                                        bindMountOptions:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        mountPath:
                                          type: string
                                        mountPropagation:
                                          nullable: true
                                          type: string
                                        name:
                                          type: string
                                        readOnly:
                                          nullable: true
                                          type: boolean
                                        recursiveReadOnly:
                                          nullable: true
                                          type: string
                                        subPath:
                                          nullable: true
                                          type: string
                                        subPathExpr:
                                          nullable: true
                                          type: string
                                      required:
                                      - mountPath
                                      - name
                                      type: object
                                    nullable: true
                                    type: array
                                  workingDir:
                                    nullable: true
                                    type: string
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            nodeName:
                              nullable: true
                              type: string
                            nodeSelector:
                              additionalProperties:
                                type: string
                              nullable: true
                              type: object
                            os:
                              nullable: true
                              properties:
                                name:
                                  type: string
                              required:
                              - name
                              type: object
                            overhead:
                              additionalProperties:
                                pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              type: object
                            preemptionPolicy:
                              nullable: true
                              type: string
                            priority:
                              format: int32
                              nullable: true
                              type: integer
                            priorityClassName:
                              nullable: true
                              type: string
                            readinessGates:
                              items:
                                properties:
                                  conditionType:
                                    nullable: true
                                    type: string
                                type: object
                              nullable: true
                              type: array
                            resourceClaims:
                              items:
                                properties:
                                  name:
                                    type: string
                                  resourceClaimName:
                                    nullable: true
                                    type: string
                                  resourceClaimTemplateName:
                                    nullable: true
                                    type: string
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            resources:
                              nullable: true
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        nullable: true
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                limits:
                                  additionalProperties:
                                    pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  type: object
                                requests:
                                  additionalProperties:
                                    pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  type: object
                              type: object
                            restartPolicy:
                              nullable: true
                              type: string
                            runtimeClassName:
                              nullable: true
                              type: string
                            schedulerName:
                              nullable: true
                              type: string
                            schedulingGates:
                              items:
                                properties:
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            schedulingGroup:
                              nullable: true
                              properties:
                                podGroupName:
                                  nullable: true
                                  type: string
                              type: object
                            securityContext:
                              nullable: true
                              properties:
                                appArmorProfile:
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                  type: object
                                fsGroup:
                                  format: int64
                                  nullable: true
                                  type: integer
                                fsGroupChangePolicy:
                                  nullable: true
                                  type: string
                                runAsGroup:
                                  format: int64
                                  nullable: true
                                  type: integer
                                runAsNonRoot:
                                  nullable: true
                                  type: boolean
                                runAsUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                seLinuxChangePolicy:
                                  nullable: true
                                  type: string
                                seLinuxOptions:
                                  nullable: true
                                  properties:
                                    level:
                                      nullable: true
                                      type: string
                                    role:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                    user:
                                      nullable: true
                                      type: string
                                  type: object
                                seccompProfile:
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                  type: object
                                supplementalGroups:
                                  items:
                                    format: int64
                                    type: integer
                                  nullable: true
                                  type: array
                                supplementalGroupsPolicy:
                                  nullable: true
                                  type: string
                                sysctls:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        nullable: true
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                windowsOptions:
                                  nullable: true
                                  properties:
                                    gmsaCredentialSpec:
                                      nullable: true
                                      type: string
                                    gmsaCredentialSpecName:
                                      nullable: true
                                      type: string
                                    hostProcess:
                                      nullable: true
                                      type: boolean
                                    runAsUserName:
                                      nullable: true
                                      type: string
                                  type: object
                              type: object
                            serviceAccount:
                              nullable: true
                              type: string
                            serviceAccountName:
                              nullable: true
                              type: string
                            setHostnameAsFQDN:
                              nullable: true
                              type: boolean
                            shareProcessNamespace:
                              nullable: true
                              type: boolean
                            subdomain:
                              nullable: true
                              type: string
                            terminationGracePeriodSeconds:
                              format: int64
                              nullable: true
                              type: integer
                            tolerations:
                              items:
                                properties:
                                  effect:
                                    nullable: true
                                    type: string
                                  key:
                                    nullable: true
                                    type: string
                                  operator:
                                    nullable: true
                                    type: string
                                  tolerationSeconds:
                                    format: int64
                                    nullable: true
                                    type: integer
                                  value:
                                    nullable: true
                                    type: string
                                type: object
                              nullable: true
                              type: array
                            topologySpreadConstraints:
                              items:
                                properties:
                                  labelSelector:
                                    nullable: true
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              nullable: true
                                              type: string
                                            operator:
                                              nullable: true
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              nullable: true
                                              type: array
                                          type: object
                                        nullable: true
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        nullable: true
                                        type: object
                                    type: object
                                  matchLabelKeys:
                                    items:
                                      type: string
                                    nullable: true
                                    type: array
                                  maxSkew:
                                    format: int32
                                    nullable: true
                                    type: integer
                                  minDomains:
                                    format: int32
                                    nullable: true
                                    type: integer
                                  nodeAffinityPolicy:
                                    nullable: true
                                    type: string
                                  nodeTaintsPolicy:
                                    nullable: true
                                    type: string
                                  topologyKey:
                                    nullable: true
                                    type: string
                                  whenUnsatisfiable:
                                    nullable: true
                                    type: string
                                type: object
                              nullable: true
                              type: array
                            volumes:
                              items:
                                properties:
                                  awsElasticBlockStore:
                                    nullable: true
                                    properties:
                                      fsType:
                                        nullable: true
                                        type: string
                                      partition:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                      volumeID:
                                        nullable: true
                                        type: string
                                    type: object
                                  azureDisk:
                                    nullable: true
                                    properties:
                                      cachingMode:
                                        nullable: true
                                        type: string
                                      diskName:
                                        nullable: true
                                        type: string
                                      diskURI:
                                        nullable: true
                                        type: string
                                      fsType:
                                        nullable: true
                                        type: string
                                      kind:
                                        nullable: true
                                        type: string
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                    type: object
                                  azureFile:
                                    nullable: true
                                    properties:
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                      secretName:
                                        nullable: true
                                        type: string
                                      shareName:
                                        nullable: true
                                        type: string
                                    type: object
                                  cephfs:
                                    nullable: true
                                    properties:
                                      monitors:
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                      path:
                                        nullable: true
                                        type: string
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                      secretFile:
                                        nullable: true
                                        type: string
                                      secretRef:
                                        nullable: true
                                        properties:
                                          name:
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      user:
                                        nullable: true
                                        type: string
                                    type: object
                                  cinder:
                                    nullable: true
                                    properties:
                                      fsType:
                                        nullable: true
                                        type: string
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                      secretRef:
                                        nullable: true
                                        properties:
                                          name:
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      volumeID:
                                        nullable: true
                                        type: string
                                    type: object
                                  configMap:
                                    nullable: true
                                    properties:
                                      defaultMode:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      defaultUser:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      items:
                                        items:
                                          properties:
                                            key:
                                              nullable: true
                                              type: string
                                            mode:
                                              format: int32
                                              nullable: true
                                              type: integer
                                            path:
                                              nullable: true
                                              type: string
                                            user:
                                              format: int64
                                              nullable: true
                                              type: integer
                                          type: object
                                        nullable: true
                                        type: array
                                      name:
                                        type: string
                                      optional:
                                        nullable: true
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                  csi:
                                    nullable: true
                                    properties:
                                      driver:
                                        nullable: true
                                        type: string
                                      fsType:
                                        nullable: true
                                        type: string
                                      nodePublishSecretRef:
                                        nullable: true
                                        properties:
                                          name:
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                      volumeAttributes:
                                        additionalProperties:
                                          type: string
                                        nullable: true
                                        type: object
                                    type: object
                                  downwardAPI:
                                    nullable: true
                                    properties:
                                      defaultMode:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      defaultUser:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      items:
                                        items:
                                          properties:
                                            fieldRef:
                                              nullable: true
                                              properties:
                                                apiVersion:
                                                  nullable: true
                                                  type: string
                                                fieldPath:
                                                  nullable: true
                                                  type: string
                                              type: object
                                            mode:
                                              format: int32
                                              nullable: true
                                              type: integer
                                            path:
                                              nullable: true
                                              type: string
                                            resourceFieldRef:
                                              nullable: true
                                              properties:
                                                containerName:
                                                  nullable: true
                                                  type: string
                                                divisor:
                                                  nullable: true
                                                  x-kubernetes-int-or-string: true
                                                resource:
                                                  nullable: true
                                                  type: string
                                              type: object
                                            user:
                                              format: int64
                                              nullable: true
                                              type: integer
                                          type: object
                                        nullable: true
                                        type: array
                                    type: object
                                  emptyDir:
                                    nullable: true
                                    properties:
                                      medium:
                                        nullable: true
                                        type: string
                                      mode:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      sizeLimit:
                                        nullable: true
                                        x-kubernetes-int-or-string: true
                                    type: object
                                  ephemeral:
                                    nullable: true
                                    properties:
                                      volumeClaimTemplate:
                                        nullable: true
                                        properties:
                                          metadata:
                                            nullable: true
                                            properties:
                                              annotations:
                                                additionalProperties:
                                                  type: string
                                                nullable: true
                                                type: object
                                              creationTimestamp:
                                                format: date-time
                                                nullable: true
                                                type: string
                                              deletionGracePeriodSeconds:
                                                format: int64
                                                nullable: true
                                                type: integer
                                              deletionTimestamp:
                                                format: date-time
                                                nullable: true
                                                type: string
                                              finalizers:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                              generateName:
                                                nullable: true
                                                type: string
                                              generation:
                                                format: int64
                                                nullable: true
                                                type: integer
                                              labels:
                                                additionalProperties:
                                                  type: string
                                                nullable: true
                                                type: object
                                              managedFields:
                                                items:
                                                  properties:
                                                    apiVersion:
                                                      nullable: true
                                                      type: string
                                                    fieldsType:
                                                      nullable: true
                                                      type: string
                                                    fieldsV1:
                                                      nullable: true
                                                      type: object
                                                    manager:
                                                      nullable: true
                                                      type: string
                                                    operation:
                                                      nullable: true
                                                      type: string
                                                    subresource:
                                                      nullable: true
                                                      type: string
                                                    time:
                                                      format: date-time
                                                      nullable: true
                                                      type: string
                                                  type: object
                                                nullable: true
                                                type: array
                                              name:
                                                nullable: true
                                                type: string
                                              namespace:
                                                nullable: true
                                                type: string
                                              ownerReferences:
                                                items:
                                                  properties:
                                                    apiVersion:
                                                      nullable: true
                                                      type: string
                                                    blockOwnerDeletion:
                                                      nullable: true
                                                      type: boolean
                                                    controller:
                                                      nullable: true
                                                      type: boolean
                                                    kind:
                                                      nullable: true
                                                      type: string
                                                    name:
                                                      type: string
                                                    uid:
                                                      nullable: true
                                                      type: string
                                                  required:
                                                  - name
                                                  type: object
                                                nullable: true
                                                type: array
                                              resourceVersion:
                                                nullable: true
                                                type: string
                                              selfLink:
                                                nullable: true
                                                type: string
                                              uid:
                                                nullable: true
                                                type: string
                                            type: object
                                          spec:
                                            nullable: true
                                            properties:
                                              accessModes:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                              dataSource:
                                                nullable: true
                                                properties:
                                                  apiGroup:
                                                    nullable: true
                                                    type: string
                                                  kind:
                                                    nullable: true
                                                    type: string
                                                  name:
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              dataSourceRef:
                                                nullable: true
                                                properties:
                                                  apiGroup:
                                                    nullable: true
                                                    type: string
                                                  kind:
                                                    nullable: true
                                                    type: string
                                                  name:
                                                    type: string
                                                  namespace:
                                                    nullable: true
                                                    type: string
                                                required:
                                                - name
                                                type: object
                                              resources:
                                                nullable: true
                                                properties:
                                                  limits:
                                                    additionalProperties:
                                                      pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                                      x-kubernetes-preserve-unknown-fields: true
                                                    nullable: true
                                                    type: object
                                                  requests:
                                                    additionalProperties:
                                                      pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                                      x-kubernetes-preserve-unknown-fields: true
                                                    nullable: true
                                                    type: object
                                                type: object
                                              selector:
                                                nullable: true
                                                properties:
                                                  matchExpressions:
                                                    items:
                                                      properties:
                                                        key:
                                                          nullable: true
                                                          type: string
                                                        operator:
                                                          nullable: true
                                                          type: string
                                                        values:
                                                          items:
                                                            type: string
                                                          nullable: true
                                                          type: array
                                                      type: object
                                                    nullable: true
                                                    type: array
                                                  matchLabels:
                                                    additionalProperties:
                                                      type: string
                                                    nullable: true
                                                    type: object
                                                type: object
                                              storageClassName:
                                                nullable: true
                                                type: string
                                              volumeAttributesClassName:
                                                nullable: true
                                                type: string
                                              volumeMode:
                                                nullable: true
                                                type: string
                                              volumeName:
                                                nullable: true
                                                type: string
                                            type: object
                                        type: object
                                    type: object
                                  fc:
                                    nullable: true
                                    properties:
                                      fsType:
                                        nullable: true
                                        type: string
                                      lun:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                      targetWWNs:
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                      wwids:
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                    type: object
                                  flexVolume:
                                    nullable: true
                                    properties:
                                      driver:
                                        nullable: true
                                        type: string
                                      fsType:
                                        nullable: true
                                        type: string
                                      options:
                                        additionalProperties:
                                          type: string
                                        nullable: true
                                        type: object
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                      secretRef:
                                        nullable: true
                                        properties:
                                          name:
                                            type: string
                                        required:
                                        - name
                                        type: object
                                    type: object
                                  flocker:
                                    nullable: true
                                    properties:
                                      datasetName:
                                        nullable: true
                                        type: string
                                      datasetUUID:
                                        nullable: true
                                        type: string
                                    type: object
                                  gcePersistentDisk:
                                    nullable: true
                                    properties:
                                      fsType:
                                        nullable: true
                                        type: string
                                      partition:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      pdName:
                                        nullable: true
                                        type: string
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                    type: object
                                  gitRepo:
                                    nullable: true
                                    properties:
                                      directory:
                                        nullable: true
                                        type: string
                                      repository:
                                        nullable: true
                                        type: string
                                      revision:
                                        nullable: true
                                        type: string
                                    type: object
                                  glusterfs:
                                    nullable: true
                                    properties:
                                      endpoints:
                                        nullable: true
                                        type: string
                                      path:
                                        nullable: true
                                        type: string
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                    type: object
                                  hostPath:
                                    nullable: true
                                    properties:
                                      path:
                                        nullable: true
                                        type: string
                                      type:
                                        nullable: true
                                        type: string
                                    type: object
                                  image:
                                    nullable: true
                                    properties:
                                      pullPolicy:
                                        nullable: true
                                        type: string
                                      reference:
                                        nullable: true
                                        type: string
                                    type: object
                                  iscsi:
                                    nullable: true
                                    properties:
                                      chapAuthDiscovery:
                                        nullable: true
                                        type: boolean
                                      chapAuthSession:
                                        nullable: true
                                        type: boolean
                                      fsType:
                                        nullable: true
                                        type: string
                                      initiatorName:
                                        nullable: true
                                        type: string
                                      iqn:
                                        nullable: true
                                        type: string
                                      iscsiInterface:
                                        nullable: true
                                        type: string
                                      lun:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      portals:
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                      secretRef:
                                        nullable: true
                                        properties:
                                          name:
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      targetPortal:
                                        nullable: true
                                        type: string
                                    type: object
                                  name:
                                    type: string
                                  nfs:
                                    nullable: true
                                    properties:
                                      path:
                                        nullable: true
                                        type: string
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                      server:
                                        nullable: true
                                        type: string
                                    type: object
                                  persistentVolumeClaim:
                                    nullable: true
                                    properties:
                                      claimName:
                                        nullable: true
                                        type: string
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                    type: object
                                  photonPersistentDisk:
                                    nullable: true
                                    properties:
                                      fsType:
                                        nullable: true
                                        type: string
                                      pdID:
                                        nullable: true
                                        type: string
                                    type: object
                                  portworxVolume:
                                    nullable: true
                                    properties:
                                      fsType:
                                        nullable: true
                                        type: string
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                      volumeID:
                                        nullable: true
                                        type: string
                                    type: object
                                  projected:
                                    nullable: true
                                    properties:
                                      defaultMode:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      defaultUser:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      sources:
                                        items:
                                          properties:
                                            clusterTrustBundle:
                                              nullable: true
                                              properties:
                                                labelSelector:
                                                  nullable: true
                                                  properties:
                                                    matchExpressions:
                                                      items:
                                                        properties:
                                                          key:
                                                            nullable: true
                                                            type: string
                                                          operator:
                                                            nullable: true
                                                            type: string
                                                          values:
                                                            items:
                                                              type: string
                                                            nullable: true
                                                            type: array
                                                        type: object
                                                      nullable: true
                                                      type: array
                                                    matchLabels:
                                                      additionalProperties:
                                                        type: string
                                                      nullable: true
                                                      type: object
                                                  type: object
                                                name:
                                                  nullable: true
                                                  type: string
                                                optional:
                                                  nullable: true
                                                  type: boolean
                                                path:
                                                  nullable: true
                                                  type: string
                                                signerName:
                                                  nullable: true
                                                  type: string
                                                user:
                                                  format: int64
                                                  nullable: true
                                                  type: integer
                                              type: object
                                            configMap:
                                              nullable: true
                                              properties:
                                                items:
                                                  items:
                                                    properties:
                                                      key:
                                                        nullable: true
                                                        type: string
                                                      mode:
                                                        format: int32
                                                        nullable: true
                                                        type: integer
                                                      path:
                                                        nullable: true
                                                        type: string
                                                      user:
                                                        format: int64
                                                        nullable: true
                                                        type: integer
                                                    type: object
                                                  nullable: true
                                                  type: array
                                                name:
                                                  type: string
                                                optional:
                                                  nullable: true
                                                  type: boolean
                                              required:
                                              - name
                                              type: object
                                            downwardAPI:
                                              nullable: true
                                              properties:
                                                items:
                                                  items:
                                                    properties:
                                                      fieldRef:
                                                        nullable: true
                                                        properties:
                                                          apiVersion:
                                                            nullable: true
                                                            type: string
                                                          fieldPath:
                                                            nullable: true
                                                            type: string
                                                        type: object
                                                      mode:
                                                        format: int32
                                                        nullable: true
                                                        type: integer
                                                      path:
                                                        nullable: true
                                                        type: string
                                                      resourceFieldRef:
                                                        nullable: true
                                                        properties:
                                                          containerName:
                                                            nullable: true
                                                            type: string
                                                          divisor:
                                                            nullable: true
                                                            x-kubernetes-int-or-string: true
                                                          resource:
                                                            nullable: true
                                                            type: string
                                                        type: object
                                                      user:
                                                        format: int64
                                                        nullable: true
                                                        type: integer
                                                    type: object
                                                  nullable: true
                                                  type: array
                                              type: object
                                            podCertificate:
                                              nullable: true
                                              properties:
                                                certificateChainPath:
                                                  nullable: true
                                                  type: string
                                                credentialBundlePath:
                                                  nullable: true
                                                  type: string
                                                keyPath:
                                                  nullable: true
                                                  type: string
                                                keyType:
                                                  nullable: true
                                                  type: string
                                                maxExpirationSeconds:
                                                  format: int32
                                                  nullable: true
                                                  type: integer
                                                signerName:
                                                  nullable: true
                                                  type: string
                                                user:
                                                  format: int64
                                                  nullable: true
                                                  type: integer
                                                userAnnotations:
                                                  additionalProperties:
                                                    type: string
                                                  nullable: true
                                                  type: object
                                              type: object
                                            secret:
                                              nullable: true
                                              properties:
                                                items:
                                                  items:
                                                    properties:
                                                      key:
                                                        nullable: true
                                                        type: string
                                                      mode:
                                                        format: int32
                                                        nullable: true
                                                        type: integer
                                                      path:
                                                        nullable: true
                                                        type: string
                                                      user:
                                                        format: int64
                                                        nullable: true
                                                        type: integer
                                                    type: object
                                                  nullable: true
                                                  type: array
                                                name:
                                                  type: string
                                                optional:
                                                  nullable: true
                                                  type: boolean
                                              required:
                                              - name
                                              type: object
                                            serviceAccountToken:
                                              nullable: true
                                              properties:
                                                audience:
                                                  nullable: true
                                                  type: string
                                                expirationSeconds:
                                                  format: int64
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  nullable: true
                                                  type: string
                                                user:
                                                  format: int64
                                                  nullable: true
                                                  type: integer
                                              type: object
                                          type: object
                                        nullable: true
                                        type: array
                                    type: object
                                  quobyte:
                                    nullable: true
                                    properties:
                                      group:
                                        nullable: true
                                        type: string
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                      registry:
                                        nullable: true
                                        type: string
                                      tenant:
                                        nullable: true
                                        type: string
                                      user:
                                        nullable: true
                                        type: string
                                      volume:
                                        nullable: true
                                        type: string
                                    type: object
                                  rbd:
                                    nullable: true
                                    properties:
                                      fsType:
                                        nullable: true
                                        type: string
                                      image:
                                        nullable: true
                                        type: string
                                      keyring:
                                        nullable: true
                                        type: string
                                      monitors:
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                      pool:
                                        nullable: true
                                        type: string
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                      secretRef:
                                        nullable: true
                                        properties:
                                          name:
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      user:
                                        nullable: true
                                        type: string
                                    type: object
                                  scaleIO:
                                    nullable: true
                                    properties:
                                      fsType:
                                        nullable: true
                                        type: string
                                      gateway:
                                        nullable: true
                                        type: string
                                      protectionDomain:
                                        nullable: true
                                        type: string
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                      secretRef:
                                        nullable: true
                                        properties:
                                          name:
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      sslEnabled:
                                        nullable: true
                                        type: boolean
                                      storageMode:
                                        nullable: true
                                        type: string
                                      storagePool:
                                        nullable: true
                                        type: string
                                      system:
                                        nullable: true
                                        type: string
                                      volumeName:
                                        nullable: true
                                        type: string
                                    type: object
                                  secret:
                                    nullable: true
                                    properties:
                                      defaultMode:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      defaultUser:
                                        format: int64
                                        nullable: true
                                        type: integer
                                      items:
                                        items:
                                          properties:
                                            key:
                                              nullable: true
                                              type: string
                                            mode:
                                              format: int32
                                              nullable: true
                                              type: integer
                                            path:
                                              nullable: true
                                              type: string
                                            user:
                                              format: int64
                                              nullable: true
                                              type: integer
                                          type: object
                                        nullable: true
                                        type: array
                                      optional:
                                        nullable: true
                                        type: boolean
                                      secretName:
                                        nullable: true
                                        type: string
                                    type: object
                                  storageos:
                                    nullable: true
                                    properties:
                                      fsType:
                                        nullable: true
                                        type: string
                                      readOnly:
                                        nullable: true
                                        type: boolean
                                      secretRef:
                                        nullable: true
                                        properties:
                                          name:
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      volumeName:
                                        nullable: true
                                        type: string
                                      volumeNamespace:
                                        nullable: true
                                        type: string
                                    type: object
                                  vsphereVolume:
                                    nullable: true
                                    properties:
                                      fsType:
                                        nullable: true
                                        type: string
                                      storagePolicyID:
                                        nullable: true
                                        type: string
                                      storagePolicyName:
                                        nullable: true
                                        type: string
                                      volumePath:
                                        nullable: true
                                        type: string
                                    type: object
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                          type: object
                      type: object
                  type: object
                description: 'The job''s roles, by name: chief or master (one pod at most), ps, worker and evaluator.'
                maxProperties: 16
                type: object
                x-kubernetes-validations:
                - messageExpression: '''unknown role %s: use chief, master, ps, worker or evaluator, in lower case''.format([self.filter(r, !(r in [''chief'', ''master'', ''worker'', ''ps'', ''evaluator'']))[0]])'
                  rule: self.all(r, r in ['chief', 'master', 'worker', 'ps', 'evaluator'])
                - message: 'nothing trains: add a chief, a master or a worker'
                  rule: '(''chief'' in self ? self.chief.replicas : 0) + (''master'' in self ? self.master.replicas : 0) + (''worker'' in self ? self.worker.replicas : 0) > 0'
                - message: 'a job has one chief or master at most: make the others workers'
                  rule: '(''chief'' in self ? self.chief.replicas : 0) + (''master'' in self ? self.master.replicas : 0) <= 1'
                - message: a job has 10000 replicas at most
                  rule: '(''chief'' in self ? self.chief.replicas : 0) + (''master'' in self ? self.master.replicas : 0) + (''worker'' in self ? self.worker.replicas : 0) + (''ps'' in self ? self.ps.replicas : 0) + (''evaluator'' in self ? self.evaluator.replicas : 0) <= 10000'
                - message: a role's minReplicas can't be more than its replicas
                  rule: self.all(r, !has(self[r].minReplicas) || self[r].minReplicas <= self[r].replicas)
                - message: 'the set of roles can''t be changed: replace the job, with kubectl muster run --replace -f FILE'
                  rule: self.size() == oldSelf.size() && self.all(r, r in oldSelf)
                - message: 'only the workers'' replicas may change, and not to or from 0; the others can''t be changed: replace the job, with kubectl muster run --replace -f FILE'
                  rule: self.all(r, !(r in oldSelf) || (self[r].replicas == oldSelf[r].replicas || r == 'worker' && self[r].replicas > 0 && oldSelf[r].replicas > 0))
                - message: 'minReplicas can''t be changed: replace the job, with kubectl muster run --replace -f FILE'
                  rule: 'self.all(r, !(r in oldSelf) || (has(self[r].minReplicas) ? has(oldSelf[r].minReplicas) && self[r].minReplicas == oldSelf[r].minReplicas : !has(oldSelf[r].minReplicas)))'
              scheduling:
                description: Gang scheduling, by Volcano or Coscheduling.
                properties:
                  gang:
                    description: 'Who places the pods all at once or not at all: None, Native, Volcano or Coscheduling. Each role''s minReplicas is its share of the gang. Default: the operator''s setting.'
                    enum:
                    - None
                    - Native
                    - Volcano
                    - Coscheduling
                    type: string
                  queue:
                    description: 'The Volcano queue. Default: the operator''s setting. A Kueue queue is named by the label kueue.x-k8s.io/queue-name instead.'
                    maxLength: 253
                    minLength: 1
                    type: string
                type: object
              sharedMemory:
                description: The volume that each pod's containers share at /dev/shm. It is left out under hostIPC, and where a container mounts that path.
                properties:
                  enabled:
                    description: 'Without the volume, /dev/shm has the container runtime''s size, which is usually 64Mi. Default: true.'
                    type: boolean
                  size:
                    description: 'The most that it may hold, as in 2Gi. What it holds counts as the pod''s memory. Default: the training container''s memory limit, else 16Gi.'
                    maxLength: 32
                    pattern: ^[1-9][0-9]*(\.[0-9]+)?([KMGT]i|[kMGT])$
                    type: string
                type: object
              shutdown:
                description: How programs are stopped on eviction, suspension, a resize or the deadline.
                properties:
                  exitCode:
                    description: 'The exit code of a program that was told to go. Default: its own.'
                    format: int32
                    maximum: 255.0
                    minimum: 0.0
                    type: integer
                  mode:
                    description: 'WaitForCoordinator (the default): the chief writes one checkpoint before the job stops if it can, and a program gets SIGTERM between two steps, once it is not saving. AfterTimeout: the program gets SIGTERM as soon as its pod does, and is killed at the timeout.'
                    enum:
                    - WaitForCoordinator
                    - AfterTimeout
                    type: string
                  timeoutSeconds:
                    description: 'How long a program has from being told to go until it is killed. The pod''s grace period is raised to cover it. Default: the pod''s grace period, less 2 s to report.'
                    format: int32
                    maximum: 2147483647
                    minimum: 1.0
                    type: integer
                type: object
              sidecarGraceSeconds:
                description: 'How long a pod''s other containers may go on after its program has ended by itself, as to upload results. Default: 30.'
                format: int32
                maximum: 2147483647
                minimum: 0.0
                type: integer
              startupTimeoutSeconds:
                description: 'How long the job may hold resources while the pods that it still needs are blocked. It then lets go of everything, and tries again with twice the time. 0 turns it off. Default: 600.'
                format: int32
                maximum: 2147483647
                minimum: 0.0
                type: integer
              suspend:
                description: Removes the job's pods until it is false again. Templates may be changed meanwhile.
                type: boolean
              template:
                description: The pod template for every role. Its restartPolicy is always replaced by Never.
                properties:
                  metadata:
                    nullable: true
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        nullable: true
                        type: object
                      creationTimestamp:
                        format: date-time
                        nullable: true
                        type: string
                      deletionGracePeriodSeconds:
                        format: int64
                        nullable: true
                        type: integer
                      deletionTimestamp:
                        format: date-time
                        nullable: true
                        type: string
                      finalizers:
                        items:
                          type: string
                        nullable: true
                        type: array
                      generateName:
                        nullable: true
                        type: string
                      generation:
                        format: int64
                        nullable: true
                        type: integer
                      labels:
                        additionalProperties:
                          type: string
                        nullable: true
                        type: object
                      managedFields:
                        items:
                          properties:
                            apiVersion:
                              nullable: true
                              type: string
                            fieldsType:
                              nullable: true
                              type: string
                            fieldsV1:
                              nullable: true
                              type: object
                            manager:
                              nullable: true
                              type: string
                            operation:
                              nullable: true
                              type: string
                            subresource:
                              nullable: true
                              type: string
                            time:
                              format: date-time
                              nullable: true
                              type: string
                          type: object
                        nullable: true
                        type: array
                      name:
                        nullable: true
                        type: string
                      namespace:
                        nullable: true
                        type: string
                      ownerReferences:
                        items:
                          properties:
                            apiVersion:
                              nullable: true
                              type: string
                            blockOwnerDeletion:
                              nullable: true
                              type: boolean
                            controller:
                              nullable: true
                              type: boolean
                            kind:
                              nullable: true
                              type: string
                            name:
                              type: string
                            uid:
                              nullable: true
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      resourceVersion:
                        nullable: true
                        type: string
                      selfLink:
                        nullable: true
                        type: string
                      uid:
                        nullable: true
                        type: string
                    type: object
                  spec:
                    nullable: true
                    properties:
                      activeDeadlineSeconds:
                        format: int64
                        nullable: true
                        type: integer
                      affinity:
                        nullable: true
                        properties:
                          nodeAffinity:
                            nullable: true
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    preference:
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                nullable: true
                                                type: string
                                              operator:
                                                nullable: true
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            type: object
                                          nullable: true
                                          type: array
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                nullable: true
                                                type: string
                                              operator:
                                                nullable: true
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            type: object
                                          nullable: true
                                          type: array
                                      type: object
                                    weight:
                                      format: int32
                                      nullable: true
                                      type: integer
                                  type: object
                                nullable: true
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                nullable: true
                                properties:
                                  nodeSelectorTerms:
                                    items:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                nullable: true
                                                type: string
                                              operator:
                                                nullable: true
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            type: object
                                          nullable: true
                                          type: array
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                nullable: true
                                                type: string
                                              operator:
                                                nullable: true
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            type: object
                                          nullable: true
                                          type: array
                                      type: object
                                    nullable: true
                                    type: array
                                type: object
                            type: object
                          podAffinity:
                            nullable: true
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      nullable: true
                                      properties:
                                        labelSelector:
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    nullable: true
                                                    type: string
                                                  operator:
                                                    nullable: true
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        namespaceSelector:
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    nullable: true
                                                    type: string
                                                  operator:
                                                    nullable: true
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                        namespaces:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        topologyKey:
                                          nullable: true
                                          type: string
                                      type: object
                                    weight:
                                      format: int32
                                      nullable: true
                                      type: integer
                                  type: object
                                nullable: true
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                nullable: true
                                                type: string
                                              operator:
                                                nullable: true
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            type: object
                                          nullable: true
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                      type: object
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    namespaceSelector:
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                nullable: true
                                                type: string
                                              operator:
                                                nullable: true
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            type: object
                                          nullable: true
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                      type: object
                                    namespaces:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    topologyKey:
                                      nullable: true
                                      type: string
                                  type: object
                                nullable: true
                                type: array
                            type: object
                          podAntiAffinity:
                            nullable: true
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      nullable: true
                                      properties:
                                        labelSelector:
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    nullable: true
                                                    type: string
                                                  operator:
                                                    nullable: true
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        namespaceSelector:
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    nullable: true
                                                    type: string
                                                  operator:
                                                    nullable: true
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                        namespaces:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        topologyKey:
                                          nullable: true
                                          type: string
                                      type: object
                                    weight:
                                      format: int32
                                      nullable: true
                                      type: integer
                                  type: object
                                nullable: true
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                nullable: true
                                                type: string
                                              operator:
                                                nullable: true
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            type: object
                                          nullable: true
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                      type: object
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    namespaceSelector:
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                nullable: true
                                                type: string
                                              operator:
                                                nullable: true
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            type: object
                                          nullable: true
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                      type: object
                                    namespaces:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    topologyKey:
                                      nullable: true
                                      type: string
                                  type: object
                                nullable: true
                                type: array
                            type: object
                        type: object
                      automountServiceAccountToken:
                        nullable: true
                        type: boolean
                      containers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              nullable: true
                              type: array
                            command:
                              items:
                                type: string
                              nullable: true
                              type: array
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                  value:
                                    nullable: true
                                    type: string
                                  valueFrom:
                                    nullable: true
                                    properties:
                                      configMapKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            nullable: true
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                      fieldRef:
                                        nullable: true
                                        properties:
                                          apiVersion:
                                            nullable: true
                                            type: string
                                          fieldPath:
                                            nullable: true
                                            type: string
                                        type: object
                                      fileKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            nullable: true
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                          path:
                                            nullable: true
                                            type: string
                                          volumeName:
                                            nullable: true
                                            type: string
                                        type: object
                                      resourceFieldRef:
                                        nullable: true
                                        properties:
                                          containerName:
                                            nullable: true
                                            type: string
                                          divisor:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          resource:
                                            nullable: true
                                            type: string
                                        type: object
                                      secretKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            nullable: true
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                    type: object
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    nullable: true
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        nullable: true
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                  prefix:
                                    nullable: true
                                    type: string
                                  secretRef:
                                    nullable: true
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        nullable: true
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                type: object
                              nullable: true
                              type: array
                            image:
                              nullable: true
                              type: string
                            imagePullPolicy:
                              nullable: true
                              type: string
                            lifecycle:
                              nullable: true
                              properties:
                                postStart:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                        path:
                                          nullable: true
                                          type: string
                                        port:
                                          nullable: true
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          nullable: true
                                          type: string
                                        scheme:
                                          nullable: true
                                          type: string
                                      type: object
                                    sleep:
                                      nullable: true
                                      properties:
                                        seconds:
                                          format: int64
                                          nullable: true
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        port:
                                          nullable: true
                                          x-kubernetes-int-or-string: true
                                      type: object
                                  type: object
                                preStop:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                        path:
                                          nullable: true
                                          type: string
                                        port:
                                          nullable: true
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          nullable: true
                                          type: string
                                        scheme:
                                          nullable: true
                                          type: string
                                      type: object
                                    sleep:
                                      nullable: true
                                      properties:
                                        seconds:
                                          format: int64
                                          nullable: true
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        port:
                                          nullable: true
                                          x-kubernetes-int-or-string: true
                                      type: object
                                  type: object
                                stopSignal:
                                  nullable: true
                                  type: string
                              type: object
                            livenessProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      nullable: true
                                      type: integer
                                    service:
                                      nullable: true
                                      type: string
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                              type: object
                            name:
                              maxLength: 63
                              type: string
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    format: int32
                                    nullable: true
                                    type: integer
                                  hostIP:
                                    nullable: true
                                    type: string
                                  hostPort:
                                    format: int32
                                    nullable: true
                                    type: integer
                                  name:
                                    nullable: true
                                    type: string
                                  protocol:
                                    nullable: true
                                    type: string
                                type: object
                              nullable: true
                              type: array
                            readinessProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      nullable: true
                                      type: integer
                                    service:
                                      nullable: true
                                      type: string
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                              type: object
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    nullable: true
                                    type: string
                                  restartPolicy:
                                    nullable: true
                                    type: string
                                type: object
                              nullable: true
                              type: array
                            resources:
                              nullable: true
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        nullable: true
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                limits:
                                  additionalProperties:
                                    pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  type: object
                                requests:
                                  additionalProperties:
                                    pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  type: object
                              type: object
                            restartPolicy:
                              nullable: true
                              type: string
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    nullable: true
                                    type: string
                                  exitCodes:
                                    nullable: true
                                    properties:
                                      operator:
                                        nullable: true
                                        type: string
                                      values:
                                        items:
                                          format: int32
                                          type: integer
                                        nullable: true
                                        type: array
                                    type: object
                                type: object
                              nullable: true
                              type: array
                            securityContext:
                              nullable: true
                              properties:
                                allowPrivilegeEscalation:
                                  nullable: true
                                  type: boolean
                                appArmorProfile:
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                  type: object
                                capabilities:
                                  nullable: true
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    drop:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                privileged:
                                  nullable: true
                                  type: boolean
                                procMount:
                                  nullable: true
                                  type: string
                                readOnlyRootFilesystem:
                                  nullable: true
                                  type: boolean
                                runAsGroup:
                                  format: int64
                                  nullable: true
                                  type: integer
                                runAsNonRoot:
                                  nullable: true
                                  type: boolean
                                runAsUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                seLinuxOptions:
                                  nullable: true
                                  properties:
                                    level:
                                      nullable: true
                                      type: string
                                    role:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                    user:
                                      nullable: true
                                      type: string
                                  type: object
                                seccompProfile:
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                  type: object
                                windowsOptions:
                                  nullable: true
                                  properties:
                                    gmsaCredentialSpec:
                                      nullable: true
                                      type: string
                                    gmsaCredentialSpecName:
                                      nullable: true
                                      type: string
                                    hostProcess:
                                      nullable: true
                                      type: boolean
                                    runAsUserName:
                                      nullable: true
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      nullable: true
                                      type: integer
                                    service:
                                      nullable: true
                                      type: string
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                              type: object
                            stdin:
                              nullable: true
                              type: boolean
                            stdinOnce:
                              nullable: true
                              type: boolean
                            terminationMessagePath:
                              nullable: true
                              type: string
                            terminationMessagePolicy:
                              nullable: true
                              type: string
                            tty:
                              nullable: true
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    nullable: true
                                    type: string
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            volumeMounts:
                              items:
                                properties:
                                  bindMountOptions:
                                    items:
                                      type: string
                                    nullable: true
                                    type: array
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    nullable: true
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    nullable: true
                                    type: boolean
                                  recursiveReadOnly:
                                    nullable: true
                                    type: string
                                  subPath:
                                    nullable: true
                                    type: string
                                  subPathExpr:
                                    nullable: true
                                    type: string
                                required:
                                - mountPath
                                - name
                                type: object
                              nullable: true
                              type: array
                            workingDir:
                              nullable: true
                              type: string
                          required:
                          - name
                          type: object
                        maxItems: 64
                        nullable: true
                        type: array
                      dnsConfig:
                        nullable: true
                        properties:
                          nameservers:
                            items:
                              type: string
                            nullable: true
                            type: array
                          options:
                            items:
                              properties:
                                name:
                                  nullable: true
                                  type: string
                                value:
                                  nullable: true
                                  type: string
                              type: object
                            nullable: true
                            type: array
                          searches:
                            items:
                              type: string
                            nullable: true
                            type: array
                        type: object
                      dnsPolicy:
                        nullable: true
                        type: string
                      enableServiceLinks:
                        nullable: true
                        type: boolean
                      ephemeralContainers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              nullable: true
                              type: array
                            command:
                              items:
                                type: string
                              nullable: true
                              type: array
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                  value:
                                    nullable: true
                                    type: string
                                  valueFrom:
                                    nullable: true
                                    properties:
                                      configMapKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            nullable: true
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                      fieldRef:
                                        nullable: true
                                        properties:
                                          apiVersion:
                                            nullable: true
                                            type: string
                                          fieldPath:
                                            nullable: true
                                            type: string
                                        type: object
                                      fileKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            nullable: true
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                          path:
                                            nullable: true
                                            type: string
                                          volumeName:
                                            nullable: true
                                            type: string
                                        type: object
                                      resourceFieldRef:
                                        nullable: true
                                        properties:
                                          containerName:
                                            nullable: true
                                            type: string
                                          divisor:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          resource:
                                            nullable: true
                                            type: string
                                        type: object
                                      secretKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            nullable: true
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                    type: object
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    nullable: true
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        nullable: true
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                  prefix:
                                    nullable: true
                                    type: string
                                  secretRef:
                                    nullable: true
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        nullable: true
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                type: object
                              nullable: true
                              type: array
                            image:
                              nullable: true
                              type: string
                            imagePullPolicy:
                              nullable: true
                              type: string
                            lifecycle:
                              nullable: true
                              properties:
                                postStart:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                        path:
                                          nullable: true
                                          type: string
                                        port:
                                          nullable: true
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          nullable: true
                                          type: string
                                        scheme:
                                          nullable: true
                                          type: string
                                      type: object
                                    sleep:
                                      nullable: true
                                      properties:
                                        seconds:
                                          format: int64
                                          nullable: true
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        port:
                                          nullable: true
                                          x-kubernetes-int-or-string: true
                                      type: object
                                  type: object
                                preStop:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                        path:
                                          nullable: true
                                          type: string
                                        port:
                                          nullable: true
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          nullable: true
                                          type: string
                                        scheme:
                                          nullable: true
                                          type: string
                                      type: object
                                    sleep:
                                      nullable: true
                                      properties:
                                        seconds:
                                          format: int64
                                          nullable: true
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        port:
                                          nullable: true
                                          x-kubernetes-int-or-string: true
                                      type: object
                                  type: object
                                stopSignal:
                                  nullable: true
                                  type: string
                              type: object
                            livenessProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      nullable: true
                                      type: integer
                                    service:
                                      nullable: true
                                      type: string
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                              type: object
                            name:
                              type: string
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    format: int32
                                    nullable: true
                                    type: integer
                                  hostIP:
                                    nullable: true
                                    type: string
                                  hostPort:
                                    format: int32
                                    nullable: true
                                    type: integer
                                  name:
                                    nullable: true
                                    type: string
                                  protocol:
                                    nullable: true
                                    type: string
                                type: object
                              nullable: true
                              type: array
                            readinessProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      nullable: true
                                      type: integer
                                    service:
                                      nullable: true
                                      type: string
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                              type: object
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    nullable: true
                                    type: string
                                  restartPolicy:
                                    nullable: true
                                    type: string
                                type: object
                              nullable: true
                              type: array
                            resources:
                              nullable: true
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        nullable: true
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                limits:
                                  additionalProperties:
                                    pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  type: object
                                requests:
                                  additionalProperties:
                                    pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  type: object
                              type: object
                            restartPolicy:
                              nullable: true
                              type: string
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    nullable: true
                                    type: string
                                  exitCodes:
                                    nullable: true
                                    properties:
                                      operator:
                                        nullable: true
                                        type: string
                                      values:
                                        items:
                                          format: int32
                                          type: integer
                                        nullable: true
                                        type: array
                                    type: object
                                type: object
                              nullable: true
                              type: array
                            securityContext:
                              nullable: true
                              properties:
                                allowPrivilegeEscalation:
                                  nullable: true
                                  type: boolean
                                appArmorProfile:
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                  type: object
                                capabilities:
                                  nullable: true
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    drop:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                privileged:
                                  nullable: true
                                  type: boolean
                                procMount:
                                  nullable: true
                                  type: string
                                readOnlyRootFilesystem:
                                  nullable: true
                                  type: boolean
                                runAsGroup:
                                  format: int64
                                  nullable: true
                                  type: integer
                                runAsNonRoot:
                                  nullable: true
                                  type: boolean
                                runAsUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                seLinuxOptions:
                                  nullable: true
                                  properties:
                                    level:
                                      nullable: true
                                      type: string
                                    role:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                    user:
                                      nullable: true
                                      type: string
                                  type: object
                                seccompProfile:
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                  type: object
                                windowsOptions:
                                  nullable: true
                                  properties:
                                    gmsaCredentialSpec:
                                      nullable: true
                                      type: string
                                    gmsaCredentialSpecName:
                                      nullable: true
                                      type: string
                                    hostProcess:
                                      nullable: true
                                      type: boolean
                                    runAsUserName:
                                      nullable: true
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      nullable: true
                                      type: integer
                                    service:
                                      nullable: true
                                      type: string
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                              type: object
                            stdin:
                              nullable: true
                              type: boolean
                            stdinOnce:
                              nullable: true
                              type: boolean
                            targetContainerName:
                              nullable: true
                              type: string
                            terminationMessagePath:
                              nullable: true
                              type: string
                            terminationMessagePolicy:
                              nullable: true
                              type: string
                            tty:
                              nullable: true
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    nullable: true
                                    type: string
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            volumeMounts:
                              items:
                                properties:
                                  bindMountOptions:
                                    items:
                                      type: string
                                    nullable: true
                                    type: array
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    nullable: true
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    nullable: true
                                    type: boolean
                                  recursiveReadOnly:
                                    nullable: true
                                    type: string
                                  subPath:
                                    nullable: true
                                    type: string
                                  subPathExpr:
                                    nullable: true
                                    type: string
                                required:
                                - mountPath
                                - name
                                type: object
                              nullable: true
                              type: array
                            workingDir:
                              nullable: true
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      evictionResponders:
                        items:
                          properties:
                            name:
                              type: string
                            priority:
                              format: int32
                              nullable: true
                              type: integer
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      hostAliases:
                        items:
                          properties:
                            hostnames:
                              items:
                                type: string
                              nullable: true
                              type: array
                            ip:
                              nullable: true
                              type: string
                          type: object
                        nullable: true
                        type: array
                      hostIPC:
                        nullable: true
                        type: boolean
                      hostNetwork:
                        nullable: true
                        type: boolean
                      hostPID:
                        nullable: true
                        type: boolean
                      hostUsers:
                        nullable: true
                        type: boolean
                      hostname:
                        nullable: true
                        type: string
                      hostnameOverride:
                        nullable: true
                        type: string
                      imagePullSecrets:
                        items:
                          properties:
                            name:
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      initContainers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              nullable: true
                              type: array
                            command:
                              items:
                                type: string
                              nullable: true
                              type: array
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                  value:
                                    nullable: true
                                    type: string
                                  valueFrom:
                                    nullable: true
                                    properties:
                                      configMapKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            nullable: true
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                      fieldRef:
                                        nullable: true
                                        properties:
                                          apiVersion:
                                            nullable: true
                                            type: string
                                          fieldPath:
                                            nullable: true
                                            type: string
                                        type: object
                                      fileKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            nullable: true
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                          path:
                                            nullable: true
                                            type: string
                                          volumeName:
                                            nullable: true
                                            type: string
                                        type: object
                                      resourceFieldRef:
                                        nullable: true
                                        properties:
                                          containerName:
                                            nullable: true
                                            type: string
                                          divisor:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          resource:
                                            nullable: true
                                            type: string
                                        type: object
                                      secretKeyRef:
                                        nullable: true
                                        properties:
                                          key:
                                            nullable: true
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                    type: object
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    nullable: true
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        nullable: true
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                  prefix:
                                    nullable: true
                                    type: string
                                  secretRef:
                                    nullable: true
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        nullable: true
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                type: object
                              nullable: true
                              type: array
                            image:
                              nullable: true
                              type: string
                            imagePullPolicy:
                              nullable: true
                              type: string
                            lifecycle:
                              nullable: true
                              properties:
                                postStart:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                        path:
                                          nullable: true
                                          type: string
                                        port:
                                          nullable: true
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          nullable: true
                                          type: string
                                        scheme:
                                          nullable: true
                                          type: string
                                      type: object
                                    sleep:
                                      nullable: true
                                      properties:
                                        seconds:
                                          format: int64
                                          nullable: true
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        port:
                                          nullable: true
                                          x-kubernetes-int-or-string: true
                                      type: object
                                  type: object
                                preStop:
                                  nullable: true
                                  properties:
                                    exec:
                                      nullable: true
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                      type: object
                                    httpGet:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                        path:
                                          nullable: true
                                          type: string
                                        port:
                                          nullable: true
                                          x-kubernetes-int-or-string: true
                                        protocol:
                                          nullable: true
                                          type: string
                                        scheme:
                                          nullable: true
                                          type: string
                                      type: object
                                    sleep:
                                      nullable: true
                                      properties:
                                        seconds:
                                          format: int64
                                          nullable: true
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      nullable: true
                                      properties:
                                        host:
                                          nullable: true
                                          type: string
                                        port:
                                          nullable: true
                                          x-kubernetes-int-or-string: true
                                      type: object
                                  type: object
                                stopSignal:
                                  nullable: true
                                  type: string
                              type: object
                            livenessProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      nullable: true
                                      type: integer
                                    service:
                                      nullable: true
                                      type: string
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                              type: object
                            name:
                              type: string
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    format: int32
                                    nullable: true
                                    type: integer
                                  hostIP:
                                    nullable: true
                                    type: string
                                  hostPort:
                                    format: int32
                                    nullable: true
                                    type: integer
                                  name:
                                    nullable: true
                                    type: string
                                  protocol:
                                    nullable: true
                                    type: string
                                type: object
                              nullable: true
                              type: array
                            readinessProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      nullable: true
                                      type: integer
                                    service:
                                      nullable: true
                                      type: string
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                              type: object
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    nullable: true
                                    type: string
                                  restartPolicy:
                                    nullable: true
                                    type: string
                                type: object
                              nullable: true
                              type: array
                            resources:
                              nullable: true
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        nullable: true
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                limits:
                                  additionalProperties:
                                    pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  type: object
                                requests:
                                  additionalProperties:
                                    pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  type: object
                              type: object
                            restartPolicy:
                              nullable: true
                              type: string
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    nullable: true
                                    type: string
                                  exitCodes:
                                    nullable: true
                                    properties:
                                      operator:
                                        nullable: true
                                        type: string
                                      values:
                                        items:
                                          format: int32
                                          type: integer
                                        nullable: true
                                        type: array
                                    type: object
                                type: object
                              nullable: true
                              type: array
                            securityContext:
                              nullable: true
                              properties:
                                allowPrivilegeEscalation:
                                  nullable: true
                                  type: boolean
                                appArmorProfile:
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                  type: object
                                capabilities:
                                  nullable: true
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    drop:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                privileged:
                                  nullable: true
                                  type: boolean
                                procMount:
                                  nullable: true
                                  type: string
                                readOnlyRootFilesystem:
                                  nullable: true
                                  type: boolean
                                runAsGroup:
                                  format: int64
                                  nullable: true
                                  type: integer
                                runAsNonRoot:
                                  nullable: true
                                  type: boolean
                                runAsUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                seLinuxOptions:
                                  nullable: true
                                  properties:
                                    level:
                                      nullable: true
                                      type: string
                                    role:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                    user:
                                      nullable: true
                                      type: string
                                  type: object
                                seccompProfile:
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      nullable: true
                                      type: string
                                    type:
                                      nullable: true
                                      type: string
                                  type: object
                                windowsOptions:
                                  nullable: true
                                  properties:
                                    gmsaCredentialSpec:
                                      nullable: true
                                      type: string
                                    gmsaCredentialSpecName:
                                      nullable: true
                                      type: string
                                    hostProcess:
                                      nullable: true
                                      type: boolean
                                    runAsUserName:
                                      nullable: true
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              nullable: true
                              properties:
                                exec:
                                  nullable: true
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                grpc:
                                  nullable: true
                                  properties:
                                    mode:
                                      nullable: true
                                      type: string
                                    port:
                                      format: int32
                                      nullable: true
                                      type: integer
                                    service:
                                      nullable: true
                                      type: string
                                  type: object
                                httpGet:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            nullable: true
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                    protocol:
                                      nullable: true
                                      type: string
                                    scheme:
                                      nullable: true
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  format: int32
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  nullable: true
                                  properties:
                                    host:
                                      nullable: true
                                      type: string
                                    port:
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                  type: object
                                terminationGracePeriodSeconds:
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  format: int32
                                  nullable: true
                                  type: integer
                              type: object
                            stdin:
                              nullable: true
                              type: boolean
                            stdinOnce:
                              nullable: true
                              type: boolean
                            terminationMessagePath:
                              nullable: true
                              type: string
                            terminationMessagePolicy:
                              nullable: true
                              type: string
                            tty:
                              nullable: true
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    nullable: true
                                    type: string
                                  name:
                                    type: string
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            volumeMounts:
                              items:
                                properties:
                                  bindMountOptions:
                                    items:
                                      type: string
                                    nullable: true
                                    type: array
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    nullable: true
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    nullable: true
                                    type: boolean
                                  recursiveReadOnly:
                                    nullable: true
                                    type: string
                                  subPath:
                                    nullable: true
                                    type: string
                                  subPathExpr:
                                    nullable: true
                                    type: string
                                required:
                                - mountPath
                                - name
                                type: object
                              nullable: true
                              type: array
                            workingDir:
                              nullable: true
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      nodeName:
                        nullable: true
                        type: string
                      nodeSelector:
                        additionalProperties:
                          type: string
                        nullable: true
                        type: object
                      os:
                        nullable: true
                        properties:
                          name:
                            type: string
                        required:
                        - name
                        type: object
                      overhead:
                        additionalProperties:
                          pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                          x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        type: object
                      preemptionPolicy:
                        nullable: true
                        type: string
                      priority:
                        format: int32
                        nullable: true
                        type: integer
                      priorityClassName:
                        nullable: true
                        type: string
                      readinessGates:
                        items:
                          properties:
                            conditionType:
                              nullable: true
                              type: string
                          type: object
                        nullable: true
                        type: array
                      resourceClaims:
                        items:
                          properties:
                            name:
                              type: string
                            resourceClaimName:
                              nullable: true
                              type: string
                            resourceClaimTemplateName:
                              nullable: true
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      resources:
                        nullable: true
                        properties:
                          claims:
                            items:
                              properties:
                                name:
                                  type: string
                                request:
                                  nullable: true
                                  type: string
                              required:
                              - name
                              type: object
                            nullable: true
                            type: array
                          limits:
                            additionalProperties:
                              pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                              x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            type: object
                          requests:
                            additionalProperties:
                              pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                              x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            type: object
                        type: object
                      restartPolicy:
                        nullable: true
                        type: string
                      runtimeClassName:
                        nullable: true
                        type: string
                      schedulerName:
                        nullable: true
                        type: string
                      schedulingGates:
                        items:
                          properties:
                            name:
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      schedulingGroup:
                        nullable: true
                        properties:
                          podGroupName:
                            nullable: true
                            type: string
                        type: object
                      securityContext:
                        nullable: true
                        properties:
                          appArmorProfile:
                            nullable: true
                            properties:
                              localhostProfile:
                                nullable: true
                                type: string
                              type:
                                nullable: true
                                type: string
                            type: object
                          fsGroup:
                            format: int64
                            nullable: true
                            type: integer
                          fsGroupChangePolicy:
                            nullable: true
                            type: string
                          runAsGroup:
                            format: int64
                            nullable: true
                            type: integer
                          runAsNonRoot:
                            nullable: true
                            type: boolean
                          runAsUser:
                            format: int64
                            nullable: true
                            type: integer
                          seLinuxChangePolicy:
                            nullable: true
                            type: string
                          seLinuxOptions:
                            nullable: true
                            properties:
                              level:
                                nullable: true
                                type: string
                              role:
                                nullable: true
                                type: string
                              type:
                                nullable: true
                                type: string
                              user:
                                nullable: true
                                type: string
                            type: object
                          seccompProfile:
                            nullable: true
                            properties:
                              localhostProfile:
                                nullable: true
                                type: string
                              type:
                                nullable: true
                                type: string
                            type: object
                          supplementalGroups:
                            items:
                              format: int64
                              type: integer
                            nullable: true
                            type: array
                          supplementalGroupsPolicy:
                            nullable: true
                            type: string
                          sysctls:
                            items:
                              properties:
                                name:
                                  type: string
                                value:
                                  nullable: true
                                  type: string
                              required:
                              - name
                              type: object
                            nullable: true
                            type: array
                          windowsOptions:
                            nullable: true
                            properties:
                              gmsaCredentialSpec:
                                nullable: true
                                type: string
                              gmsaCredentialSpecName:
                                nullable: true
                                type: string
                              hostProcess:
                                nullable: true
                                type: boolean
                              runAsUserName:
                                nullable: true
                                type: string
                            type: object
                        type: object
                      serviceAccount:
                        nullable: true
                        type: string
                      serviceAccountName:
                        nullable: true
                        type: string
                      setHostnameAsFQDN:
                        nullable: true
                        type: boolean
                      shareProcessNamespace:
                        nullable: true
                        type: boolean
                      subdomain:
                        nullable: true
                        type: string
                      terminationGracePeriodSeconds:
                        format: int64
                        nullable: true
                        type: integer
                      tolerations:
                        items:
                          properties:
                            effect:
                              nullable: true
                              type: string
                            key:
                              nullable: true
                              type: string
                            operator:
                              nullable: true
                              type: string
                            tolerationSeconds:
                              format: int64
                              nullable: true
                              type: integer
                            value:
                              nullable: true
                              type: string
                          type: object
                        nullable: true
                        type: array
                      topologySpreadConstraints:
                        items:
                          properties:
                            labelSelector:
                              nullable: true
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        nullable: true
                                        type: string
                                      operator:
                                        nullable: true
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                    type: object
                                  nullable: true
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  nullable: true
                                  type: object
                              type: object
                            matchLabelKeys:
                              items:
                                type: string
                              nullable: true
                              type: array
                            maxSkew:
                              format: int32
                              nullable: true
                              type: integer
                            minDomains:
                              format: int32
                              nullable: true
                              type: integer
                            nodeAffinityPolicy:
                              nullable: true
                              type: string
                            nodeTaintsPolicy:
                              nullable: true
                              type: string
                            topologyKey:
                              nullable: true
                              type: string
                            whenUnsatisfiable:
                              nullable: true
                              type: string
                          type: object
                        nullable: true
                        type: array
                      volumes:
                        items:
                          properties:
                            awsElasticBlockStore:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                partition:
                                  format: int32
                                  nullable: true
                                  type: integer
                                readOnly:
                                  nullable: true
                                  type: boolean
                                volumeID:
                                  nullable: true
                                  type: string
                              type: object
                            azureDisk:
                              nullable: true
                              properties:
                                cachingMode:
                                  nullable: true
                                  type: string
                                diskName:
                                  nullable: true
                                  type: string
                                diskURI:
                                  nullable: true
                                  type: string
                                fsType:
                                  nullable: true
                                  type: string
                                kind:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                              type: object
                            azureFile:
                              nullable: true
                              properties:
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretName:
                                  nullable: true
                                  type: string
                                shareName:
                                  nullable: true
                                  type: string
                              type: object
                            cephfs:
                              nullable: true
                              properties:
                                monitors:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                path:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretFile:
                                  nullable: true
                                  type: string
                                secretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                user:
                                  nullable: true
                                  type: string
                              type: object
                            cinder:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                volumeID:
                                  nullable: true
                                  type: string
                              type: object
                            configMap:
                              nullable: true
                              properties:
                                defaultMode:
                                  format: int32
                                  nullable: true
                                  type: integer
                                defaultUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                items:
                                  items:
                                    properties:
                                      key:
                                        nullable: true
                                        type: string
                                      mode:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      path:
                                        nullable: true
                                        type: string
                                      user:
                                        format: int64
                                        nullable: true
                                        type: integer
                                    type: object
                                  nullable: true
                                  type: array
                                name:
                                  type: string
                                optional:
                                  nullable: true
                                  type: boolean
                              required:
                              - name
                              type: object
                            csi:
                              nullable: true
                              properties:
                                driver:
                                  nullable: true
                                  type: string
                                fsType:
                                  nullable: true
                                  type: string
                                nodePublishSecretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                readOnly:
                                  nullable: true
                                  type: boolean
                                volumeAttributes:
                                  additionalProperties:
                                    type: string
                                  nullable: true
                                  type: object
                              type: object
                            downwardAPI:
                              nullable: true
                              properties:
                                defaultMode:
                                  format: int32
                                  nullable: true
                                  type: integer
                                defaultUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                items:
                                  items:
                                    properties:
                                      fieldRef:
                                        nullable: true
                                        properties:
                                          apiVersion:
                                            nullable: true
                                            type: string
                                          fieldPath:
                                            nullable: true
                                            type: string
                                        type: object
                                      mode:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      path:
                                        nullable: true
                                        type: string
                                      resourceFieldRef:
                                        nullable: true
                                        properties:
                                          containerName:
                                            nullable: true
                                            type: string
                                          divisor:
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          resource:
                                            nullable: true
                                            type: string
                                        type: object
                                      user:
                                        format: int64
                                        nullable: true
                                        type: integer
                                    type: object
                                  nullable: true
                                  type: array
                              type: object
                            emptyDir:
                              nullable: true
                              properties:
                                medium:
                                  nullable: true
                                  type: string
                                mode:
                                  format: int32
                                  nullable: true
                                  type: integer
                                sizeLimit:
                                  nullable: true
                                  x-kubernetes-int-or-string: true
                              type: object
                            ephemeral:
                              nullable: true
                              properties:
                                volumeClaimTemplate:
                                  nullable: true
                                  properties:
                                    metadata:
                                      nullable: true
                                      properties:
                                        annotations:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                        creationTimestamp:
                                          format: date-time
                                          nullable: true
                                          type: string
                                        deletionGracePeriodSeconds:
                                          format: int64
                                          nullable: true
                                          type: integer
                                        deletionTimestamp:
                                          format: date-time
                                          nullable: true
                                          type: string
                                        finalizers:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        generateName:
                                          nullable: true
                                          type: string
                                        generation:
                                          format: int64
                                          nullable: true
                                          type: integer
                                        labels:
                                          additionalProperties:
                                            type: string
                                          nullable: true
                                          type: object
                                        managedFields:
                                          items:
                                            properties:
                                              apiVersion:
                                                nullable: true
                                                type: string
                                              fieldsType:
                                                nullable: true
                                                type: string
                                              fieldsV1:
                                                nullable: true
                                                type: object
                                              manager:
                                                nullable: true
                                                type: string
                                              operation:
                                                nullable: true
                                                type: string
                                              subresource:
                                                nullable: true
                                                type: string
                                              time:
                                                format: date-time
                                                nullable: true
                                                type: string
                                            type: object
                                          nullable: true
                                          type: array
                                        name:
                                          nullable: true
                                          type: string
                                        namespace:
                                          nullable: true
                                          type: string
                                        ownerReferences:
                                          items:
                                            properties:
                                              apiVersion:
                                                nullable: true
                                                type: string
                                              blockOwnerDeletion:
                                                nullable: true
                                                type: boolean
                                              controller:
                                                nullable: true
                                                type: boolean
                                              kind:
                                                nullable: true
                                                type: string
                                              name:
                                                type: string
                                              uid:
                                                nullable: true
                                                type: string
                                            required:
                                            - name
                                            type: object
                                          nullable: true
                                          type: array
                                        resourceVersion:
                                          nullable: true
                                          type: string
                                        selfLink:
                                          nullable: true
                                          type: string
                                        uid:
                                          nullable: true
                                          type: string
                                      type: object
                                    spec:
                                      nullable: true
                                      properties:
                                        accessModes:
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        dataSource:
                                          nullable: true
                                          properties:
                                            apiGroup:
                                              nullable: true
                                              type: string
                                            kind:
                                              nullable: true
                                              type: string
                                            name:
                                              type: string
                                          required:
                                          - name
                                          type: object
                                        dataSourceRef:
                                          nullable: true
                                          properties:
                                            apiGroup:
                                              nullable: true
                                              type: string
                                            kind:
                                              nullable: true
                                              type: string
                                            name:
                                              type: string
                                            namespace:
                                              nullable: true
                                              type: string
                                          required:
                                          - name
                                          type: object
                                        resources:
                                          nullable: true
                                          properties:
                                            limits:
                                              additionalProperties:
                                                pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                                x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                              type: object
                                            requests:
                                              additionalProperties:
                                                pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                                x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                              type: object
                                          type: object
                                        selector:
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    nullable: true
                                                    type: string
                                                  operator:
                                                    nullable: true
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              nullable: true
                                              type: object
                                          type: object
                                        storageClassName:
                                          nullable: true
                                          type: string
                                        volumeAttributesClassName:
                                          nullable: true
                                          type: string
                                        volumeMode:
                                          nullable: true
                                          type: string
                                        volumeName:
                                          nullable: true
                                          type: string
                                      type: object
                                  type: object
                              type: object
                            fc:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                lun:
                                  format: int32
                                  nullable: true
                                  type: integer
                                readOnly:
                                  nullable: true
                                  type: boolean
                                targetWWNs:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                wwids:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                              type: object
                            flexVolume:
                              nullable: true
                              properties:
                                driver:
                                  nullable: true
                                  type: string
                                fsType:
                                  nullable: true
                                  type: string
                                options:
                                  additionalProperties:
                                    type: string
                                  nullable: true
                                  type: object
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                              type: object
                            flocker:
                              nullable: true
                              properties:
                                datasetName:
                                  nullable: true
                                  type: string
                                datasetUUID:
                                  nullable: true
                                  type: string
                              type: object
                            gcePersistentDisk:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                partition:
                                  format: int32
                                  nullable: true
                                  type: integer
                                pdName:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                              type: object
                            gitRepo:
                              nullable: true
                              properties:
                                directory:
                                  nullable: true
                                  type: string
                                repository:
                                  nullable: true
                                  type: string
                                revision:
                                  nullable: true
                                  type: string
                              type: object
                            glusterfs:
                              nullable: true
                              properties:
                                endpoints:
                                  nullable: true
                                  type: string
                                path:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                              type: object
                            hostPath:
                              nullable: true
                              properties:
                                path:
                                  nullable: true
                                  type: string
                                type:
                                  nullable: true
                                  type: string
                              type: object
                            image:
                              nullable: true
                              properties:
                                pullPolicy:
                                  nullable: true
                                  type: string
                                reference:
                                  nullable: true
                                  type: string
                              type: object
                            iscsi:
                              nullable: true
                              properties:
                                chapAuthDiscovery:
                                  nullable: true
                                  type: boolean
                                chapAuthSession:
                                  nullable: true
                                  type: boolean
                                fsType:
                                  nullable: true
                                  type: string
                                initiatorName:
                                  nullable: true
                                  type: string
                                iqn:
                                  nullable: true
                                  type: string
                                iscsiInterface:
                                  nullable: true
                                  type: string
                                lun:
                                  format: int32
                                  nullable: true
                                  type: integer
                                portals:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                targetPortal:
                                  nullable: true
                                  type: string
                              type: object
                            name:
                              type: string
                            nfs:
                              nullable: true
                              properties:
                                path:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                server:
                                  nullable: true
                                  type: string
                              type: object
                            persistentVolumeClaim:
                              nullable: true
                              properties:
                                claimName:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                              type: object
                            photonPersistentDisk:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                pdID:
                                  nullable: true
                                  type: string
                              type: object
                            portworxVolume:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                volumeID:
                                  nullable: true
                                  type: string
                              type: object
                            projected:
                              nullable: true
                              properties:
                                defaultMode:
                                  format: int32
                                  nullable: true
                                  type: integer
                                defaultUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                sources:
                                  items:
                                    properties:
                                      clusterTrustBundle:
                                        nullable: true
                                        properties:
                                          labelSelector:
                                            nullable: true
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      nullable: true
                                                      type: string
                                                    operator:
                                                      nullable: true
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      nullable: true
                                                      type: array
                                                  type: object
                                                nullable: true
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                nullable: true
                                                type: object
                                            type: object
                                          name:
                                            nullable: true
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                          path:
                                            nullable: true
                                            type: string
                                          signerName:
                                            nullable: true
                                            type: string
                                          user:
                                            format: int64
                                            nullable: true
                                            type: integer
                                        type: object
                                      configMap:
                                        nullable: true
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                key:
                                                  nullable: true
                                                  type: string
                                                mode:
                                                  format: int32
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  nullable: true
                                                  type: string
                                                user:
                                                  format: int64
                                                  nullable: true
                                                  type: integer
                                              type: object
                                            nullable: true
                                            type: array
                                          name:
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                      downwardAPI:
                                        nullable: true
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                fieldRef:
                                                  nullable: true
                                                  properties:
                                                    apiVersion:
                                                      nullable: true
                                                      type: string
                                                    fieldPath:
                                                      nullable: true
                                                      type: string
                                                  type: object
                                                mode:
                                                  format: int32
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  nullable: true
                                                  type: string
                                                resourceFieldRef:
                                                  nullable: true
                                                  properties:
                                                    containerName:
                                                      nullable: true
                                                      type: string
                                                    divisor:
                                                      nullable: true
                                                      x-kubernetes-int-or-string: true
                                                    resource:
                                                      nullable: true
                                                      type: string
                                                  type: object
                                                user:
                                                  format: int64
                                                  nullable: true
                                                  type: integer
                                              type: object
                                            nullable: true
                                            type: array
                                        type: object
                                      podCertificate:
                                        nullable: true
                                        properties:
                                          certificateChainPath:
                                            nullable: true
                                            type: string
                                          credentialBundlePath:
                                            nullable: true
                                            type: string
                                          keyPath:
                                            nullable: true
                                            type: string
                                          keyType:
                                            nullable: true
                                            type: string
                                          maxExpirationSeconds:
                                            format: int32
                                            nullable: true
                                            type: integer
                                          signerName:
                                            nullable: true
                                            type: string
                                          user:
                                            format: int64
                                            nullable: true
                                            type: integer
                                          userAnnotations:
                                            additionalProperties:
                                              type: string
                                            nullable: true
                                            type: object
                                        type: object
                                      secret:
                                        nullable: true
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                key:
                                                  nullable: true
                                                  type: string
                                                mode:
                                                  format: int32
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  nullable: true
                                                  type: string
                                                user:
                                                  format: int64
                                                  nullable: true
                                                  type: integer
                                              type: object
                                            nullable: true
                                            type: array
                                          name:
                                            type: string
                                          optional:
                                            nullable: true
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                      serviceAccountToken:
                                        nullable: true
                                        properties:
                                          audience:
                                            nullable: true
                                            type: string
                                          expirationSeconds:
                                            format: int64
                                            nullable: true
                                            type: integer
                                          path:
                                            nullable: true
                                            type: string
                                          user:
                                            format: int64
                                            nullable: true
                                            type: integer
                                        type: object
                                    type: object
                                  nullable: true
                                  type: array
                              type: object
                            quobyte:
                              nullable: true
                              properties:
                                group:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                registry:
                                  nullable: true
                                  type: string
                                tenant:
                                  nullable: true
                                  type: string
                                user:
                                  nullable: true
                                  type: string
                                volume:
                                  nullable: true
                                  type: string
                              type: object
                            rbd:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                image:
                                  nullable: true
                                  type: string
                                keyring:
                                  nullable: true
                                  type: string
                                monitors:
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                pool:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                user:
                                  nullable: true
                                  type: string
                              type: object
                            scaleIO:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                gateway:
                                  nullable: true
                                  type: string
                                protectionDomain:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                sslEnabled:
                                  nullable: true
                                  type: boolean
                                storageMode:
                                  nullable: true
                                  type: string
                                storagePool:
                                  nullable: true
                                  type: string
                                system:
                                  nullable: true
                                  type: string
                                volumeName:
                                  nullable: true
                                  type: string
                              type: object
                            secret:
                              nullable: true
                              properties:
                                defaultMode:
                                  format: int32
                                  nullable: true
                                  type: integer
                                defaultUser:
                                  format: int64
                                  nullable: true
                                  type: integer
                                items:
                                  items:
                                    properties:
                                      key:
                                        nullable: true
                                        type: string
                                      mode:
                                        format: int32
                                        nullable: true
                                        type: integer
                                      path:
                                        nullable: true
                                        type: string
                                      user:
                                        format: int64
                                        nullable: true
                                        type: integer
                                    type: object
                                  nullable: true
                                  type: array
                                optional:
                                  nullable: true
                                  type: boolean
                                secretName:
                                  nullable: true
                                  type: string
                              type: object
                            storageos:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                readOnly:
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  nullable: true
                                  properties:
                                    name:
                                      type: string
                                  required:
                                  - name
                                  type: object
                                volumeName:
                                  nullable: true
                                  type: string
                                volumeNamespace:
                                  nullable: true
                                  type: string
                              type: object
                            vsphereVolume:
                              nullable: true
                              properties:
                                fsType:
                                  nullable: true
                                  type: string
                                storagePolicyID:
                                  nullable: true
                                  type: string
                                storagePolicyName:
                                  nullable: true
                                  type: string
                                volumePath:
                                  nullable: true
                                  type: string
                              type: object
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                    type: object
                type: object
              tensorboard:
                description: Serve the job's summaries on port 6006 of the Service JOB-tensorboard, from when the job first runs until it is deleted.
                properties:
                  image:
                    description: 'An image with tensorboard on its PATH. Default: the chief''s.'
                    minLength: 1
                    type: string
                  logDir:
                    description: 'Where the job writes its summaries: a path on one of its volumes, or a bucket''s URL.'
                    maxLength: 4096
                    minLength: 1
                    type: string
                  resources:
                    description: What it may use. It can have no GPU.
                    properties:
                      limits:
                        description: The most that it may use.
                        properties:
                          cpu:
                            description: Cores, as in 500m.
                            pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          ephemeral-storage:
                            description: Bytes of the node's disk, as in 1Gi.
                            pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          memory:
                            description: Bytes, as in 1Gi.
                            pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      requests:
                        description: The least that it needs.
                        properties:
                          cpu:
                            description: Cores, as in 500m.
                            pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          ephemeral-storage:
                            description: Bytes of the node's disk, as in 1Gi.
                            pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          memory:
                            description: Bytes, as in 1Gi.
                            pattern: ^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                    type: object
                required:
                - logDir
                type: object
              tensorflow:
                description: Settings for TensorFlow.
                properties:
                  deviceFilters:
                    description: 'Which tasks a session may wait for. Auto (the default): the ps, itself, and every task that its graph names. Strict: always the ps and itself. Disabled: every task.'
                    enum:
                    - Auto
                    - Strict
                    - Disabled
                    type: string
                type: object
              ttlSecondsAfterFinished:
                description: 'How long a finished job is kept before it is deleted. Default: for ever.'
                format: int32
                maximum: 2147483647
                minimum: 0.0
                type: integer
              watchdog:
                description: When a job counts as hung, and what to do then.
                properties:
                  action:
                    description: 'What follows a stall. Report (the default): only the Stalled condition. Restart: treat it as a fault of the replica that it names. Fail: fail the job.'
                    enum:
                    - Report
                    - Restart
                    - Fail
                    type: string
                  exitTimeoutSeconds:
                    description: 'How long a program may take to exit once it has finished. If it is idle by then, it is ended with the code that it asked for, whatever the action. After an uncaught exception it has 5 s at most. 0 turns it off. Default: 300.'
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  firstStepTimeoutSeconds:
                    description: 'How long a program may take to make its first step. 0 turns it off. Default: 1800.'
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  heartbeatTimeoutSeconds:
                    description: 'How long a program may give no sign of life. 0 turns it off. Default: 300.'
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  stepTimeoutSeconds:
                    description: 'How long a program may take between steps. 0 turns it off. Default: 600.'
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                type: object
            required:
            - roles
            type: object
            x-kubernetes-validations:
            - fieldPath: .template
              message: 'a role has no container: add one to spec.template, or to each role''s template'
              rule: (has(self.template) && has(self.template.spec) && has(self.template.spec.containers) && self.template.spec.containers.size() > 0) || self.roles.all(r, self.roles[r].replicas == 0 || (has(self.roles[r].template) && has(self.roles[r].template.spec) && has(self.roles[r].template.spec.containers) && self.roles[r].template.spec.containers.size() > 0))
            - fieldPath: .container
              message: 'names no container: use a name from spec.template, or one that every role has'
              rule: '!has(self.container) || (has(self.template) && has(self.template.spec) && has(self.template.spec.containers) && self.template.spec.containers.exists(c, c.name == self.container)) || self.roles.all(r, self.roles[r].replicas == 0 || (has(self.roles[r].template) && has(self.roles[r].template.spec) && has(self.roles[r].template.spec.containers) && self.roles[r].template.spec.containers.exists(c, c.name == self.container)))'
            - fieldPath: .tensorflow
              message: 'needs framework: TensorFlow'
              rule: '!has(self.tensorflow) || (has(self.framework) ? self.framework : ''TensorFlow'') == ''TensorFlow'''
            - fieldPath: .pytorch
              message: 'needs framework: PyTorch'
              rule: '!has(self.pytorch) || (has(self.framework) ? self.framework : ''TensorFlow'') == ''PyTorch'''
            - fieldPath: .roles
              message: 'this framework has no ps: make them workers, or use framework: Generic'
              rule: '!((has(self.framework) ? self.framework : ''TensorFlow'') in ["PyTorch","JAX","XGBoost"] && ''ps'' in self.roles && self.roles.ps.replicas > 0)'
            - fieldPath: .pytorch.processesPerReplica
              message: use a number above 0, without quotes, or auto, cpu, gpu or xpu
              rule: '!has(self.pytorch) || !has(self.pytorch.processesPerReplica) || (string(self.pytorch.processesPerReplica) != self.pytorch.processesPerReplica ? self.pytorch.processesPerReplica > 0 : self.pytorch.processesPerReplica in [''auto'', ''cpu'', ''gpu'', ''xpu''])'
            - fieldPath: .agent.port
              message: 'is the port that replicas train on: choose another'
              rule: '!has(self.agent) || !has(self.agent.port) || self.agent.port != (has(self.port) ? self.port : {"TensorFlow": 2222, "PyTorch": 29500, "JAX": 1234, "XGBoost": 9091, "Generic": 2222}[(has(self.framework) ? self.framework : ''TensorFlow'')])'
            - fieldPath: .code
              message: 'is unpacked by the agent: leave out agent.enabled'
              rule: '!has(self.code) || !has(self.agent) || !has(self.agent.enabled) || self.agent.enabled'
            - fieldPath: .framework
              message: 'can''t be changed: replace the job, with kubectl muster run --replace -f FILE'
              rule: 'has(self.framework) ? has(oldSelf.framework) && self.framework == oldSelf.framework : !has(oldSelf.framework)'
            - fieldPath: .container
              message: 'can''t be changed: replace the job, with kubectl muster run --replace -f FILE'
              rule: 'has(self.container) ? has(oldSelf.container) && self.container == oldSelf.container : !has(oldSelf.container)'
            - fieldPath: .code
              message: 'can''t be changed: replace the job, with kubectl muster run --replace -f FILE'
              rule: 'has(self.code) ? has(oldSelf.code) && self.code == oldSelf.code : !has(oldSelf.code)'
            - fieldPath: .port
              message: 'can''t be changed: replace the job, with kubectl muster run --replace -f FILE'
              rule: 'has(self.port) ? has(oldSelf.port) && self.port == oldSelf.port : !has(oldSelf.port)'
            - fieldPath: .perReplicaServices
              message: 'can''t be changed: replace the job, with kubectl muster run --replace -f FILE'
              rule: 'has(self.perReplicaServices) ? has(oldSelf.perReplicaServices) && self.perReplicaServices == oldSelf.perReplicaServices : !has(oldSelf.perReplicaServices)'
            - fieldPath: .tensorflow
              message: 'can''t be changed: replace the job, with kubectl muster run --replace -f FILE'
              rule: 'has(self.tensorflow) ? has(oldSelf.tensorflow) && self.tensorflow == oldSelf.tensorflow : !has(oldSelf.tensorflow)'
            - fieldPath: .pytorch
              message: 'can''t be changed: replace the job, with kubectl muster run --replace -f FILE'
              rule: 'has(self.pytorch) ? has(oldSelf.pytorch) && self.pytorch == oldSelf.pytorch : !has(oldSelf.pytorch)'
            - fieldPath: .completion
              message: 'can''t be changed: replace the job, with kubectl muster run --replace -f FILE'
              rule: 'has(self.completion) ? has(oldSelf.completion) && self.completion == oldSelf.completion : !has(oldSelf.completion)'
            - fieldPath: .agent
              message: 'can''t be changed: replace the job, with kubectl muster run --replace -f FILE'
              rule: 'has(self.agent) ? has(oldSelf.agent) && self.agent == oldSelf.agent : !has(oldSelf.agent)'
            - fieldPath: .tensorboard
              message: 'can''t be changed: replace the job, with kubectl muster run --replace -f FILE'
              rule: 'has(self.tensorboard) ? has(oldSelf.tensorboard) && self.tensorboard == oldSelf.tensorboard : !has(oldSelf.tensorboard)'
          status:
            description: What the job is doing, and what it waits for.
            properties:
              activeTime:
                description: The time that counts toward activeDeadlineSeconds.
                properties:
                  seconds:
                    description: What it had counted when it was last paused.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  since:
                    description: When it last started, if it is running.
                    format: date-time
                    type: string
                type: object
              admission:
                description: What Kueue admitted the current attempt by.
                properties:
                  queue:
                    description: The LocalQueue.
                    type: string
                  workloadUid:
                    description: The Workload that was admitted.
                    type: string
                required:
                - queue
                - workloadUid
                type: object
              agentImage:
                description: The image that the current attempt takes its agent from, even if Muster is upgraded.
                type: string
              attempt:
                description: The current attempt, from 1.
                format: int32
                maximum: 2147483647
                minimum: 0.0
                type: integer
              attemptTime:
                description: When the current attempt began.
                format: date-time
                type: string
              avoidedNodes:
                description: The nodes that the job keeps off, 32 at most.
                items:
                  description: A node that the job's new pods keep off.
                  properties:
                    mark:
                      description: The condition, taint or label that the job has moved off it for.
                      type: string
                    name:
                      description: The node's name.
                      type: string
                    reason:
                      description: HardwareFault, RepeatedFaults, Rejected (by its kubelet) or Marked (as unhealthy).
                      enum:
                      - RepeatedFaults
                      - Rejected
                      - HardwareFault
                      - Marked
                      type: string
                    relaxed:
                      description: A pod fitted nowhere else, so other nodes are now only preferred.
                      type: boolean
                    until:
                      description: When it stops being avoided. One that is marked is avoided for as long as it is.
                      format: date-time
                      type: string
                  required:
                  - name
                  - reason
                  - until
                  type: object
                type: array
              backoff:
                description: How near the job is to failure.backoffLimit, and when it may restart.
                properties:
                  cleanRun:
                    description: Time spent running since the last fault.
                    properties:
                      seconds:
                        description: What it had counted when it was last paused.
                        format: int32
                        maximum: 2147483647
                        minimum: 0.0
                        type: integer
                      since:
                        description: When it last started, if it is running.
                        format: date-time
                        type: string
                    type: object
                  faults:
                    description: Counted restarts in a row, which failure.backoffLimit bounds.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  retryTime:
                    description: The earliest time for the next restart.
                    format: date-time
                    type: string
                  streak:
                    description: Restarts of any kind in quick succession. Each doubles the delay.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                type: object
              completionTime:
                description: When the job succeeded or failed.
                format: date-time
                type: string
              conditions:
                description: Running, Stalled, Degraded, Suspended, Succeeded, Failed, Finished (either), Released (every pod has ended or gone), DeviceFilters, SidecarFailed, SaveAtRisk, Isolated and TensorBoard.
                items:
                  description: A standard Kubernetes condition.
                  properties:
                    lastTransitionTime:
                      description: When status last changed.
                      format: date-time
                      type: string
                    message:
                      description: Why, for people.
                      type: string
                    reason:
                      description: One word for why.
                      type: string
                    status:
                      description: True, False or Unknown.
                      enum:
                      - 'True'
                      - 'False'
                      - Unknown
                      type: string
                    type:
                      description: What the condition is about.
                      enum:
                      - Running
                      - Stalled
                      - Suspended
                      - Succeeded
                      - Failed
                      - Finished
                      - Released
                      - DeviceFilters
                      - TensorBoard
                      - SidecarFailed
                      - SaveAtRisk
                      - Degraded
                      - Isolated
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              earlierAttempts:
                description: The last ten attempts before the current one, oldest first.
                items:
                  description: An attempt that is over.
                  properties:
                    attempt:
                      description: Its number, from 1.
                      format: int32
                      maximum: 2147483647
                      minimum: 0.0
                      type: integer
                    cause:
                      description: Why it ended, as in stopping.cause.
                      enum:
                      - Suspension
                      - StartupTimeout
                      - Edit
                      - Fault
                      - Disruption
                      - Eviction
                      - Refusal
                      type: string
                    endTime:
                      description: When its end was decided.
                      format: date-time
                      type: string
                    message:
                      description: The start of the message that it ended with.
                      type: string
                    startTime:
                      description: When it began.
                      format: date-time
                      type: string
                    steps:
                      description: How many steps it made.
                      format: int64
                      type: integer
                  required:
                  - attempt
                  - cause
                  - endTime
                  - message
                  - startTime
                  type: object
                type: array
              evaluatorBackoff:
                description: The back-off of the evaluators, which have a count of their own.
                properties:
                  cleanRun:
                    description: Time spent running since the last fault.
                    properties:
                      seconds:
                        description: What it had counted when it was last paused.
                        format: int32
                        maximum: 2147483647
                        minimum: 0.0
                        type: integer
                      since:
                        description: When it last started, if it is running.
                        format: date-time
                        type: string
                    type: object
                  faults:
                    description: Counted restarts in a row, which failure.backoffLimit bounds.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  retryTime:
                    description: The earliest time for the next restart.
                    format: date-time
                    type: string
                  streak:
                    description: Restarts of any kind in quick succession. Each doubles the delay.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                type: object
              failures:
                description: The last ten failures, oldest first.
                items:
                  description: One replica's bad ending.
                  properties:
                    attempt:
                      description: The attempt that it belonged to.
                      format: int32
                      maximum: 2147483647
                      minimum: 0.0
                      type: integer
                    exception:
                      description: 'The exception that ended that process, as in KeyError: ''label''.'
                      type: string
                    exitCode:
                      description: The program's exit code, if it got as far as exiting.
                      format: int32
                      type: integer
                    kind:
                      description: Fault (its own doing) or Disruption (the cluster's).
                      enum:
                      - Fault
                      - Disruption
                      type: string
                    lastLines:
                      description: The program's termination message, its traceback or the end of its log; else what Kubernetes said.
                      type: string
                    node:
                      description: The node that it ran on.
                      type: string
                    rank:
                      description: The rank of the process that failed, where it had one.
                      format: int32
                      maximum: 2147483647
                      minimum: 0.0
                      type: integer
                    reason:
                      description: One word for the cause, such as Error, OOMKilled or Evicted.
                      type: string
                    replica:
                      description: The replica, as in worker-2.
                      type: string
                    time:
                      description: When the failure was seen.
                      format: date-time
                      type: string
                  required:
                  - attempt
                  - kind
                  - reason
                  - replica
                  - time
                  type: object
                type: array
              finishingTime:
                description: When the chief's success was seen. Each role's grace runs from here.
                format: date-time
                type: string
              goodput:
                description: Where the job's time went. It is absent for a program that shows no steps.
                properties:
                  gpuSeconds:
                    description: The GPUs that pods held, times how long for. A slice of a GPU counts as one.
                    format: int64
                    type: integer
                  otherSeconds:
                    description: Work other than steps, such as evaluation, and the time after the last step.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  percent:
                    description: Of the time for which the job held resources, the share spent on steps that were kept.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  recoveringSeconds:
                    description: From the end of an attempt to the first step of the next, while pods held resources.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  repeatedSeconds:
                    description: Steps that a restart lost, and that had to be done again.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  repeatedSteps:
                    description: How many steps had to be done again.
                    format: int64
                    type: integer
                  savingSeconds:
                    description: Checkpoints, for as long as they held the steps up.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  stalledSeconds:
                    description: Pauses in which the program was idle, or waited for a peer or for data.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  startingSeconds:
                    description: From the first pod's having a node to the job's first step.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  trainingSeconds:
                    description: Steps that were kept.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                type: object
              isolatedByDefault:
                description: The job began under a release that makes NetworkPolicies. An older one gets one only if its spec asks.
                type: boolean
              lastSave:
                description: What became of the checkpoint at the last shutdown.
                properties:
                  attempt:
                    description: The attempt that was shut down.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  message:
                    description: What happened, in words.
                    type: string
                  outcome:
                    description: Saved, NotDurable (to storage that died with the pod), Failed, TimedOut, NothingToSave (no step had been made), NotPossible (the script has no saver that Muster knows, or was stuck) or Unknown (the script handles SIGTERM itself, or was killed).
                    enum:
                    - Saved
                    - NotDurable
                    - Failed
                    - TimedOut
                    - NothingToSave
                    - NotPossible
                    - Unknown
                    type: string
                  repeatedBatches:
                    description: How many batches the script's resume does again, since it begins their epoch anew.
                    format: int64
                    type: integer
                  step:
                    description: The chief's last step.
                    format: int64
                    type: integer
                required:
                - attempt
                - outcome
                type: object
              message:
                description: What the job is doing or waiting for, or why it ended.
                type: string
              needsNewPods:
                description: An attempt made no step in reused pods, so the job restarts in place no more.
                type: boolean
              nodeFaults:
                description: What the job's faults have shown of its nodes.
                properties:
                  hardware:
                    description: The last hardware fault. The next is counted unless the job has got further since.
                    properties:
                      attempt:
                        description: The attempt that it belonged to.
                        format: int32
                        maximum: 2147483647
                        minimum: 0.0
                        type: integer
                      step:
                        description: The step that the job had reached.
                        format: int64
                        type: integer
                      time:
                        description: When it was seen.
                        format: date-time
                        type: string
                    required:
                    - attempt
                    - time
                    type: object
                  lastNode:
                    description: Where the last counted fault began.
                    type: string
                type: object
              observedGeneration:
                description: The generation of the spec that this status describes.
                format: int64
                type: integer
              phase:
                description: Queued, Suspended, Starting, Running, Restarting, Finishing (the chief is done and a role is in its grace), Succeeded or Failed.
                enum:
                - Queued
                - Suspended
                - Starting
                - Running
                - Restarting
                - Finishing
                - Succeeded
                - Failed
                type: string
              podGroup:
                description: The current attempt's gang, until its pods have ended.
                properties:
                  gang:
                    description: Native, Volcano or Coscheduling.
                    enum:
                    - None
                    - Native
                    - Volcano
                    - Coscheduling
                    type: string
                  name:
                    description: The PodGroup's name.
                    type: string
                required:
                - gang
                - name
                type: object
              progress:
                description: How far training has got. It is brought up to date every 10 s at most.
                properties:
                  attempt:
                    description: The attempt that made the step.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  fruitlessAttempts:
                    description: How many attempts in a row have failed without getting any further.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  furthestStep:
                    description: The furthest step of any attempt that has ended.
                    format: int64
                    type: integer
                  isGlobal:
                    description: Whether step is the model's own, and so can be compared between attempts.
                    type: boolean
                  metrics:
                    additionalProperties:
                      type: string
                    description: The trainer's loss, or what the script reported through the muster module, as decimal numbers, NaN or inf.
                    type: object
                  rate:
                    description: Steps a second over about the last minute, as a decimal number.
                    type: string
                  secondsLeft:
                    description: The time to the last step, at that rate.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  step:
                    description: The model's own step where that can be seen; else steps since the program started.
                    format: int64
                    type: integer
                  stepToBeat:
                    description: Where an attempt has fallen short of furthestStep, the step that the next must get past.
                    format: int64
                    type: integer
                  time:
                    description: When the step, the total or a metric was last seen to change.
                    format: date-time
                    type: string
                  total:
                    description: The step at which training ends, where that is known.
                    format: int64
                    type: integer
                type: object
              ready:
                description: Ready replicas out of all, as in 3/4.
                type: string
              replicaFaultTime:
                description: When a replica's fault was last counted in this attempt. Others that follow at once share it.
                format: date-time
                type: string
              replicaRestartTime:
                description: When a replica restarted alone in this attempt. Its peers' timeouts run from here.
                format: date-time
                type: string
              restarts:
                description: How often the job, or a replica of it, has been restarted.
                properties:
                  alone:
                    description: Those of them in which replicas restarted alone, and the attempt went on.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  counted:
                    description: Restarts for the job's own faults.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  inPlace:
                    description: Those of them in which the next attempt reused pods.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  total:
                    description: Counted and uncounted restarts together.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  uncounted:
                    description: Restarts for disruptions, by rule, or of an evaluator.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                type: object
              reusedPods:
                description: How many pods the current attempt took over from the last.
                format: int32
                maximum: 2147483647
                minimum: 0.0
                type: integer
              roles:
                additionalProperties:
                  description: The replicas of one role.
                  properties:
                    active:
                      description: Pods whose program has not ended.
                      format: int32
                      maximum: 2147483647
                      minimum: 0.0
                      type: integer
                    disruptedIndexes:
                      description: Replicas whose program was last ended, in this attempt, by a disruption.
                      type: string
                    failed:
                      description: Replicas that failed and will not run again.
                      format: int32
                      maximum: 2147483647
                      minimum: 0.0
                      type: integer
                    failedIndexes:
                      description: Replicas that failed and will not run again.
                      type: string
                    faultedIndexes:
                      description: Replicas that restarted alone for the fault that was counted last.
                      type: string
                    launchedIndexes:
                      description: Replicas that have had a pod, as in 0-3,7. One that has none now has lost it.
                      type: string
                    ready:
                      description: Active pods that are ready.
                      format: int32
                      maximum: 2147483647
                      minimum: 0.0
                      type: integer
                    rejectedIndexes:
                      description: Replicas whose last pod was rejected by its node, and whose next has not been accepted.
                      type: string
                    replacingIndexes:
                      description: Replicas that are restarting alone, and have no new pod yet.
                      type: string
                    replicas:
                      description: How many replicas this attempt was begun with.
                      format: int32
                      maximum: 2147483647
                      minimum: 0.0
                      type: integer
                    restartedIndexes:
                      description: 'Replicas that have restarted alone, in any attempt: once or more, twice or more, and so on up to ten times.'
                      items:
                        description: A set of replica indexes, stored as ranges (`0-3,7`) so that status stays small.
                        type: string
                      type: array
                    succeeded:
                      description: Replicas whose program exited 0, unasked.
                      format: int32
                      maximum: 2147483647
                      minimum: 0.0
                      type: integer
                    succeededIndexes:
                      description: Replicas that succeeded. They are not run again if their pods disappear.
                      type: string
                  type: object
                description: The replicas of each role in the current attempt.
                type: object
              selector:
                description: The label selector for the job's pods.
                type: string
              startTime:
                description: When the first attempt began.
                format: date-time
                type: string
              startup:
                description: How near the job is to startupTimeoutSeconds.
                properties:
                  blocked:
                    description: Time that this attempt has spent holding resources while blocked.
                    properties:
                      seconds:
                        description: What it had counted when it was last paused.
                        format: int32
                        maximum: 2147483647
                        minimum: 0.0
                        type: integer
                      since:
                        description: When it last started, if it is running.
                        format: date-time
                        type: string
                    type: object
                  timeouts:
                    description: Timeouts since the job last ran. Each doubles the next.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                type: object
              stopping:
                description: Why the current attempt is over. The next begins when its programs have ended.
                properties:
                  cause:
                    description: Fault, Disruption, Suspension, StartupTimeout, Edit, Eviction (by Kueue) or Refusal.
                    enum:
                    - Suspension
                    - StartupTimeout
                    - Edit
                    - Fault
                    - Disruption
                    - Eviction
                    - Refusal
                    type: string
                  inPlace:
                    description: The pods that are sound are kept for the next attempt.
                    type: boolean
                  message:
                    description: The cause, for people.
                    type: string
                  replicas:
                    description: The replicas whose failures it was decided on.
                    items:
                      type: string
                    type: array
                  time:
                    description: When it was decided.
                    format: date-time
                    type: string
                required:
                - cause
                - message
                - time
                type: object
              templateDigest:
                description: A digest of the templates that the current attempt was built from.
                type: string
              usage:
                description: What goodput is reckoned from. Both are stored only along with some other change.
                properties:
                  gpuSeconds:
                    description: The GPUs that pods have held, times how long for.
                    format: int64
                    type: integer
                  run:
                    description: The latest run of the program, as far as goodput has counted it.
                    properties:
                      attempt:
                        description: The attempt that it belongs to.
                        format: int32
                        maximum: 2147483647
                        minimum: 0.0
                        type: integer
                      earlierSteps:
                        description: The steps of earlier runs that it builds on.
                        format: int64
                        type: integer
                      firstStep:
                        description: The model's own step when it began, where that can be seen.
                        format: int64
                        type: integer
                      hasSaved:
                        description: It, or an earlier run, has used a saver that Muster knows.
                        type: boolean
                      notResumed:
                        description: It began from nothing, though an earlier run had saved.
                        type: boolean
                      podUid:
                        description: That replica's pod.
                        type: string
                      repeatedSteps:
                        description: The steps that it has lost to restarts inside its pod.
                        format: int64
                        type: integer
                      replica:
                        description: The replica that speaks for the job.
                        type: string
                      seconds:
                        description: Its seconds of training, saving, stalls, other work, recovery and repeats, in that order.
                        items:
                          format: int32
                          maximum: 2147483647
                          minimum: 0.0
                          type: integer
                        type: array
                      steps:
                        description: The steps that it has made and kept.
                        format: int64
                        type: integer
                      unsavedSteps:
                        description: Its steps that no checkpoint holds.
                        format: int64
                        type: integer
                    type: object
                  seconds:
                    description: How long the job has had a pod on a node.
                    format: int32
                    maximum: 2147483647
                    minimum: 0.0
                    type: integer
                  time:
                    description: When this was last brought up to date.
                    format: date-time
                    type: string
                type: object
              workerSelector:
                description: The label selector for its workers, which is the one that an autoscaler is given.
                type: string
            type: object
        required:
        - spec
        title: TrainingJob
        type: object
        x-kubernetes-validations:
        - fieldPath: .spec.template
          message: 'can''t be changed once the job has run: replace it, with kubectl muster run --replace -f FILE. Or, unless it has finished, set spec.suspend to true first'
          rule: '(has(self.spec.template) ? has(oldSelf.spec.template) && (self.spec.template == oldSelf.spec.template || oldSelf.spec.template != oldSelf.spec.template) : !has(oldSelf.spec.template)) || has(oldSelf.spec.suspend) && oldSelf.spec.suspend || !has(oldSelf.status) || !has(oldSelf.status.progress) && (!has(oldSelf.status.phase) || oldSelf.status.phase in [''Queued'', ''Suspended'', ''Starting'', ''Restarting''])'
        - fieldPath: .spec.shutdown
          message: 'can''t be changed once the job has run: replace it, with kubectl muster run --replace -f FILE. Or, unless it has finished, set spec.suspend to true first'
          rule: '(has(self.spec.shutdown) ? has(oldSelf.spec.shutdown) && self.spec.shutdown == oldSelf.spec.shutdown : !has(oldSelf.spec.shutdown)) || has(oldSelf.spec.suspend) && oldSelf.spec.suspend || !has(oldSelf.status) || !has(oldSelf.status.progress) && (!has(oldSelf.status.phase) || oldSelf.status.phase in [''Queued'', ''Suspended'', ''Starting'', ''Restarting''])'
        - fieldPath: .spec.scheduling
          message: 'can''t be changed once the job has run: replace it, with kubectl muster run --replace -f FILE. Or, unless it has finished, set spec.suspend to true first'
          rule: '(has(self.spec.scheduling) ? has(oldSelf.spec.scheduling) && self.spec.scheduling == oldSelf.spec.scheduling : !has(oldSelf.spec.scheduling)) || has(oldSelf.spec.suspend) && oldSelf.spec.suspend || !has(oldSelf.status) || !has(oldSelf.status.progress) && (!has(oldSelf.status.phase) || oldSelf.status.phase in [''Queued'', ''Suspended'', ''Starting'', ''Restarting''])'
        - fieldPath: .spec.sharedMemory
          message: 'can''t be changed once the job has run: replace it, with kubectl muster run --replace -f FILE. Or, unless it has finished, set spec.suspend to true first'
          rule: '(has(self.spec.sharedMemory) ? has(oldSelf.spec.sharedMemory) && self.spec.sharedMemory == oldSelf.spec.sharedMemory : !has(oldSelf.spec.sharedMemory)) || has(oldSelf.spec.suspend) && oldSelf.spec.suspend || !has(oldSelf.status) || !has(oldSelf.status.progress) && (!has(oldSelf.status.phase) || oldSelf.status.phase in [''Queued'', ''Suspended'', ''Starting'', ''Restarting''])'
        - fieldPath: .spec.roles
          message: 'a role''s template can''t be changed once the job has run: replace it, with kubectl muster run --replace -f FILE. Or, unless it has finished, set spec.suspend to true first'
          rule: '(self.spec.roles.all(r, !(r in oldSelf.spec.roles) || (has(self.spec.roles[r].template) ? has(oldSelf.spec.roles[r].template) && (self.spec.roles[r].template == oldSelf.spec.roles[r].template || oldSelf.spec.roles[r].template != oldSelf.spec.roles[r].template) : !has(oldSelf.spec.roles[r].template)))) || has(oldSelf.spec.suspend) && oldSelf.spec.suspend || !has(oldSelf.status) || !has(oldSelf.status.progress) && (!has(oldSelf.status.phase) || oldSelf.status.phase in [''Queued'', ''Suspended'', ''Starting'', ''Restarting''])'
    served: true
    storage: true
    subresources:
      scale:
        labelSelectorPath: .status.workerSelector
        specReplicasPath: .spec.roles.worker.replicas
        statusReplicasPath: .status.roles.worker.active
      status: {}

# A job and its children, as the API server held them under this release. Never edit it.
- apiVersion: muster.dev/v1
  kind: TrainingJob
  metadata:
    creationTimestamp: '2026-12-31T12:02:42Z'
    generation: 1
    labels:
      kueue.x-k8s.io/queue-name: gpus
    name: queued
    namespace: vision
    resourceVersion: '363'
    uid: 9ea6e437-1a45-41f3-9b59-d30ae9ded71b
  spec:
    roles:
      chief:
        replicas: 1
      ps:
        replicas: 1
    template:
      spec:
        containers:
        - command:
          - sleep
          - '3600'
          image: muster.test/tensorflow:2.22
          name: trainer
  status:
    attempt: 0
    conditions:
    - lastTransitionTime: '2026-12-31T12:02:42.859Z'
      message: 'The API server refused a request for Kueue: it serves no workloads of kueue.x-k8s.io/v1beta2. Install Kueue 0.15 or later, or take the queue''s label off the job.'
      reason: NotInstalled
      status: 'False'
      type: Running
    - lastTransitionTime: '2026-12-31T12:02:42.859Z'
      message: Sessions that need device filters get them. Each pod's log shows which.
      reason: Injected
      status: 'True'
      type: DeviceFilters
    message: 'The API server refused a request for Kueue: it serves no workloads of kueue.x-k8s.io/v1beta2. Install Kueue 0.15 or later, or take the queue''s label off the job.'
    observedGeneration: 1
    phase: Queued
    ready: 0/2
    restarts:
      counted: 0
      total: 0
      uncounted: 0
    roles:
      chief:
        active: 0
        failed: 0
        ready: 0
        replicas: 0
        succeeded: 0
      ps:
        active: 0
        failed: 0
        ready: 0
        replicas: 0
        succeeded: 0
    selector: ''

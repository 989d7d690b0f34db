# A job and its children, as the API server held them under this release. Never edit it.
- apiVersion: muster.dev/v1
  kind: TrainingJob
  metadata:
    creationTimestamp: '2026-12-31T12:02:44Z'
    generation: 1
    labels:
      team: vision
    name: finishing
    namespace: vision
    resourceVersion: '695'
    uid: 5c41595d-660a-4657-b1ef-955ff6eb280e
  spec:
    roles:
      chief:
        replicas: 1
        template:
          spec:
            containers:
            - command:
              - sh
              - -c
              - 'true'
              name: trainer
      evaluator:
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
    activeTime:
      seconds: 0
      since: '2026-12-31T12:02:44.744Z'
    agentImage: localhost/muster:2063437874ee
    attempt: 1
    attemptTime: '2026-12-31T12:02:44.744Z'
    conditions:
    - lastTransitionTime: '2026-12-31T12:02:51.254Z'
      message: chief-0 succeeded. Waiting up to finishGraceSeconds for evaluator-0.
      reason: Finishing
      status: 'False'
      type: Running
    - lastTransitionTime: '2026-12-31T12:02:44.744Z'
      message: The job has no ps.
      reason: NotNeeded
      status: 'False'
      type: DeviceFilters
    finishingTime: '2026-12-31T12:02:51.254Z'
    isolatedByDefault: true
    message: chief-0 succeeded. Waiting up to finishGraceSeconds for evaluator-0.
    observedGeneration: 1
    phase: Finishing
    ready: 1/2
    restarts:
      counted: 0
      total: 0
      uncounted: 0
    roles:
      chief:
        active: 0
        failed: 0
        launchedIndexes: '0'
        ready: 0
        replicas: 1
        succeeded: 1
        succeededIndexes: '0'
      evaluator:
        active: 1
        failed: 0
        launchedIndexes: '0'
        ready: 1
        replicas: 1
        succeeded: 0
    selector: muster.dev/job-uid=5c41595d-660a-4657-b1ef-955ff6eb280e
    startTime: '2026-12-31T12:02:44.744Z'
    templateDigest: 8dbf7c08
    usage:
      seconds: 6
      time: '2026-12-31T12:02:51.254Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: trainer
      muster.dev/agent-port: '21222'
      muster.dev/container: trainer
      muster.dev/hosts: 'true'
      muster.dev/lost-node-timeout: '300'
      muster.dev/orders: '{"version":1,"serial":1,"start":true,"time":1798718569,"timeouts":{"heartbeat":300,"firstStep":1800,"step":600,"exit":300},"addresses":{"chief":"10.244.1.7","evaluator":"10.244.2.7"},"attempt":1}'
    creationTimestamp: '2026-12-31T12:02:44Z'
    generation: 1
    labels:
      muster.dev/attempt: '1'
      muster.dev/index: '0'
      muster.dev/job: finishing
      muster.dev/job-uid: 5c41595d-660a-4657-b1ef-955ff6eb280e
      muster.dev/role: chief
    name: finishing-chief-0
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: finishing
      uid: 5c41595d-660a-4657-b1ef-955ff6eb280e
    resourceVersion: '702'
    uid: 0d9d4625-d5b3-4304-afb8-6432d7a4a7c5
  spec:
    containers:
    - command:
      - /.muster/agent/muster-agent
      - run
      - --
      - sh
      - -c
      - 'true'
      env:
      - name: MUSTER_JOB
        value: finishing
      - name: MUSTER_ROLE
        value: chief
      - name: MUSTER_INDEX
        value: '0'
      - name: MUSTER_RANK
        value: '0'
      - name: MUSTER_WORLD_SIZE
        value: '1'
      - name: MUSTER_ATTEMPT
        value: '1'
      - name: MUSTER_NEXT_ENV_MUSTER_ATTEMPT
        value: '{{muster.dev/attempt}}'
      - name: MUSTER_ADDRESS
        value: finishing-chief-0.finishing:2222
      - name: MUSTER_COORDINATOR
        value: finishing-chief-0.finishing:2222
      - name: MUSTER_PS_HOSTS
      - name: MUSTER_WORKER_HOSTS
      - name: MUSTER_TF_CLUSTER
        value: '"chief":["finishing-chief-0.finishing:2222"]'
      - name: TF_CONFIG
        value: '{"cluster":{$(MUSTER_TF_CLUSTER)},"task":{"index":0,"type":"chief"},"environment":"cloud"}'
      - name: MUSTER_AGENT_SETTINGS
        value: '{"version":1,"holdSeconds":300,"filters":"Auto","terminationPath":"/dev/termination-log","terminationBytes":4096,"port":21222,"shutdown":{"duty":"Save","timeoutSeconds":28,"exitCode":null,"ranks":null,"betweenSteps":true},"launch":"AsWritten","usesUserSite":true,"service":"finishing","inPlace":{"attempt":1,"waitSeconds":8,"standbySeconds":300,"trialSeconds":60,"scratch":["/"],"sharedMemory":"/dev/shm","ownsSharedMemory":true}}'
      image: muster.test/tensorflow:2.22
      imagePullPolicy: IfNotPresent
      name: trainer
      ports:
      - containerPort: 2222
        protocol: TCP
      - containerPort: 21222
        protocol: TCP
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /dev/shm
        name: muster-shm
      - mountPath: /etc/hosts
        name: muster-agent
        subPath: hosts
      - mountPath: /.muster/agent
        name: muster-agent
      - mountPath: /.muster/orders
        name: muster-orders
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-p9kth
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: finishing-chief-0
    initContainers:
    - command:
      - /muster-agent
      - install
      env:
      - name: MUSTER_POD_IP
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: status.podIP
      - name: MUSTER_HOST
        value: finishing-chief-0.finishing
      image: localhost/muster:2063437874ee
      imagePullPolicy: Never
      name: muster-agent
      resources: {}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
        runAsNonRoot: true
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /.muster/agent
        name: muster-agent
      - mountPath: /.muster/orders
        name: muster-orders
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-p9kth
        readOnly: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: finishing
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - emptyDir:
        medium: Memory
        sizeLimit: 16Gi
      name: muster-shm
    - emptyDir: {}
      name: muster-agent
    - downwardAPI:
        defaultMode: 420
        items:
        - fieldRef:
            apiVersion: v1
            fieldPath: metadata.annotations['muster.dev/orders']
          path: orders
        - fieldRef:
            apiVersion: v1
            fieldPath: metadata.uid
          path: uid
      name: muster-orders
    - name: kube-api-access-p9kth
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:52Z'
      observedGeneration: 1
      status: 'False'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:49Z'
      observedGeneration: 1
      reason: PodCompleted
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:51Z'
      observedGeneration: 1
      reason: PodCompleted
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:51Z'
      observedGeneration: 1
      reason: PodCompleted
      status: 'False'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:45Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://5dff8e3303e6996e224439654cfbafd94e7219ccc38656c2f3a4a767de0fe627
      image: muster.test/tensorflow:2.22
      imageID: sha256:28f7258c82bffba62bbc6e40e90aaaa141dd8e4f7528a40e588e65c4126a2dc4
      lastState: {}
      name: trainer
      ready: false
      resources: {}
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://5dff8e3303e6996e224439654cfbafd94e7219ccc38656c2f3a4a767de0fe627
          exitCode: 0
          finishedAt: '2026-12-31T12:02:50Z'
          message: 'muster: {"version":1,"toldToGo":false,"filters":"HookNotLoaded","attempt":1}

            '
          reason: Completed
          startedAt: '2026-12-31T12:02:49Z'
      volumeMounts:
      - mountPath: /dev/shm
        name: muster-shm
      - mountPath: /etc/hosts
        name: muster-agent
      - mountPath: /.muster/agent
        name: muster-agent
      - mountPath: /.muster/orders
        name: muster-orders
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-p9kth
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.200.0.11
    hostIPs:
    - ip: 10.200.0.11
    initContainerStatuses:
    - containerID: containerd://91cec174a718ef9820bdec411d64fe8d2a24f9f7045d88a5643af4ef149f51a3
      image: localhost/muster:0.2.0
      imageID: sha256:2063437874ee2d9153abdf938d35452cb11a1f1f74111249032f2f35b1280ab0
      lastState: {}
      name: muster-agent
      ready: true
      resources: {}
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://91cec174a718ef9820bdec411d64fe8d2a24f9f7045d88a5643af4ef149f51a3
          exitCode: 0
          finishedAt: '2026-12-31T12:02:48Z'
          reason: Completed
          startedAt: '2026-12-31T12:02:48Z'
      volumeMounts:
      - mountPath: /.muster/agent
        name: muster-agent
      - mountPath: /.muster/orders
        name: muster-orders
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-p9kth
        readOnly: true
        recursiveReadOnly: Disabled
    observedGeneration: 1
    phase: Succeeded
    podIP: 10.244.1.7
    podIPs:
    - ip: 10.244.1.7
    qosClass: BestEffort
    startTime: '2026-12-31T12:02:45Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: trainer
      muster.dev/agent-port: '21222'
      muster.dev/container: trainer
      muster.dev/hosts: 'true'
      muster.dev/lost-node-timeout: '300'
      muster.dev/orders: '{"version":1,"serial":3,"start":true,"time":1798718572,"timeouts":{"heartbeat":300,"firstStep":1800,"step":600,"exit":300},"addresses":{"evaluator":"10.244.2.7"}}'
    creationTimestamp: '2026-12-31T12:02:44Z'
    generation: 1
    labels:
      muster.dev/attempt: '1'
      muster.dev/index: '0'
      muster.dev/job: finishing
      muster.dev/job-uid: 5c41595d-660a-4657-b1ef-955ff6eb280e
      muster.dev/role: evaluator
    name: finishing-evaluator-0
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: finishing
      uid: 5c41595d-660a-4657-b1ef-955ff6eb280e
    resourceVersion: '703'
    uid: 8ae94b67-e84e-4c39-8745-11ee2f5f700a
  spec:
    containers:
    - command:
      - /.muster/agent/muster-agent
      - run
      - --
      - sleep
      - '3600'
      env:
      - name: MUSTER_JOB
        value: finishing
      - name: MUSTER_ROLE
        value: evaluator
      - name: MUSTER_INDEX
        value: '0'
      - name: MUSTER_RANK
        value: '1'
      - name: MUSTER_WORLD_SIZE
        value: '1'
      - name: MUSTER_ATTEMPT
        value: '1'
      - name: MUSTER_ADDRESS
        value: finishing-evaluator-0.finishing:2222
      - name: MUSTER_COORDINATOR
        value: finishing-chief-0.finishing:2222
      - name: MUSTER_PS_HOSTS
      - name: MUSTER_WORKER_HOSTS
      - name: MUSTER_TF_CLUSTER
        value: '"chief":["finishing-chief-0.finishing:2222"]'
      - name: MUSTER_TF_EVALUATORS
        value: '"evaluator":["finishing-evaluator-0.finishing:2222"]'
      - name: TF_CONFIG
        value: '{"cluster":{$(MUSTER_TF_CLUSTER),$(MUSTER_TF_EVALUATORS)},"task":{"index":0,"type":"evaluator"},"environment":"cloud"}'
      - name: MUSTER_AGENT_SETTINGS
        value: '{"version":1,"holdSeconds":300,"filters":"Auto","terminationPath":"/dev/termination-log","terminationBytes":4096,"port":21222,"shutdown":{"duty":"Go","timeoutSeconds":28,"exitCode":null,"ranks":null,"betweenSteps":true},"launch":"AsWritten","usesUserSite":true,"service":"finishing"}'
      image: muster.test/tensorflow:2.22
      imagePullPolicy: IfNotPresent
      name: trainer
      ports:
      - containerPort: 2222
        protocol: TCP
      - containerPort: 21222
        protocol: TCP
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /dev/shm
        name: muster-shm
      - mountPath: /etc/hosts
        name: muster-agent
        subPath: hosts
      - mountPath: /.muster/agent
        name: muster-agent
      - mountPath: /.muster/orders
        name: muster-orders
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-qw4cf
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: finishing-evaluator-0
    initContainers:
    - command:
      - /muster-agent
      - install
      env:
      - name: MUSTER_POD_IP
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: status.podIP
      - name: MUSTER_HOST
        value: finishing-evaluator-0.finishing
      image: localhost/muster:2063437874ee
      imagePullPolicy: Never
      name: muster-agent
      resources: {}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
        runAsNonRoot: true
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /.muster/agent
        name: muster-agent
      - mountPath: /.muster/orders
        name: muster-orders
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-qw4cf
        readOnly: true
    nodeName: node-2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: finishing
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - emptyDir:
        medium: Memory
        sizeLimit: 16Gi
      name: muster-shm
    - emptyDir: {}
      name: muster-agent
    - downwardAPI:
        defaultMode: 420
        items:
        - fieldRef:
            apiVersion: v1
            fieldPath: metadata.annotations['muster.dev/orders']
          path: orders
        - fieldRef:
            apiVersion: v1
            fieldPath: metadata.uid
          path: uid
      name: muster-orders
    - name: kube-api-access-qw4cf
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:47Z'
      observedGeneration: 1
      status: 'True'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:48Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:49Z'
      observedGeneration: 1
      status: 'True'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:49Z'
      observedGeneration: 1
      status: 'True'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:45Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://74f09b86bb00d14c4fccd5a98930f89769d4b2ebbd7b1920a99054f95e7f81f2
      image: muster.test/tensorflow:2.22
      imageID: sha256:28f7258c82bffba62bbc6e40e90aaaa141dd8e4f7528a40e588e65c4126a2dc4
      lastState: {}
      name: trainer
      ready: true
      resources: {}
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-31T12:02:49Z'
      volumeMounts:
      - mountPath: /dev/shm
        name: muster-shm
      - mountPath: /etc/hosts
        name: muster-agent
      - mountPath: /.muster/agent
        name: muster-agent
      - mountPath: /.muster/orders
        name: muster-orders
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-qw4cf
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.200.0.12
    hostIPs:
    - ip: 10.200.0.12
    initContainerStatuses:
    - containerID: containerd://e4f315aae7b87891816c53acddd50da3ba2d31e624a88098c2733ed349428bc0
      image: localhost/muster:0.2.0
      imageID: sha256:2063437874ee2d9153abdf938d35452cb11a1f1f74111249032f2f35b1280ab0
      lastState: {}
      name: muster-agent
      ready: true
      resources: {}
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://e4f315aae7b87891816c53acddd50da3ba2d31e624a88098c2733ed349428bc0
          exitCode: 0
          finishedAt: '2026-12-31T12:02:47Z'
          reason: Completed
          startedAt: '2026-12-31T12:02:47Z'
      volumeMounts:
      - mountPath: /.muster/agent
        name: muster-agent
      - mountPath: /.muster/orders
        name: muster-orders
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-qw4cf
        readOnly: true
        recursiveReadOnly: Disabled
    observedGeneration: 1
    phase: Running
    podIP: 10.244.2.7
    podIPs:
    - ip: 10.244.2.7
    qosClass: BestEffort
    startTime: '2026-12-31T12:02:45Z'
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-12-31T12:02:44Z'
    labels:
      muster.dev/job: finishing
      muster.dev/job-uid: 5c41595d-660a-4657-b1ef-955ff6eb280e
    name: finishing
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: finishing
      uid: 5c41595d-660a-4657-b1ef-955ff6eb280e
    resourceVersion: '453'
    uid: 0a560191-c05d-4514-a496-9bbd70e26f80
  spec:
    clusterIP: None
    clusterIPs:
    - None
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: tcp-training
      port: 2222
      protocol: TCP
      targetPort: 2222
    - name: tcp-agent
      port: 21222
      protocol: TCP
      targetPort: 21222
    publishNotReadyAddresses: true
    selector:
      muster.dev/job-uid: 5c41595d-660a-4657-b1ef-955ff6eb280e
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    creationTimestamp: '2026-12-31T12:02:44Z'
    generation: 1
    labels:
      muster.dev/job: finishing
      muster.dev/job-uid: 5c41595d-660a-4657-b1ef-955ff6eb280e
    name: finishing-ingress-d97e4bea
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: finishing
      uid: 5c41595d-660a-4657-b1ef-955ff6eb280e
    resourceVersion: '455'
    uid: 9cbc2edc-baa0-44ee-ac01-af6025ccd5d1
  spec:
    ingress:
    - from:
      - podSelector:
          matchLabels:
            muster.dev/job-uid: 5c41595d-660a-4657-b1ef-955ff6eb280e
    - ports:
      - port: 21222
        protocol: TCP
    podSelector:
      matchLabels:
        muster.dev/job-uid: 5c41595d-660a-4657-b1ef-955ff6eb280e
    policyTypes:
    - Ingress

# A job and its children, as the API server held them under this release. Never edit it.
- apiVersion: muster.dev/v1
  kind: TrainingJob
  metadata:
    creationTimestamp: '2026-12-31T12:02:43Z'
    generation: 1
    labels:
      team: vision
    name: starting
    namespace: vision
    resourceVersion: '605'
    uid: 119093f4-2125-45b1-b295-1e6134aba3b8
  spec:
    roles:
      chief:
        replicas: 1
      worker:
        replicas: 1
        template:
          spec:
            containers:
            - name: trainer
              resources:
                limits:
                  nvidia.com/gpu: 8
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
      since: '2026-12-31T12:02:43.178Z'
    agentImage: localhost/muster:2063437874ee
    attempt: 1
    attemptTime: '2026-12-31T12:02:43.178Z'
    conditions:
    - lastTransitionTime: '2026-12-31T12:02:43.178Z'
      message: 'worker-0 fits no node: 0/2 nodes are available: 2 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling. Wait for room, add nodes, or ask for less.'
      reason: Unschedulable
      status: 'False'
      type: Running
    - lastTransitionTime: '2026-12-31T12:02:43.178Z'
      message: The job has no ps.
      reason: NotNeeded
      status: 'False'
      type: DeviceFilters
    isolatedByDefault: true
    message: 'worker-0 fits no node: 0/2 nodes are available: 2 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling. Wait for room, add nodes, or ask for less.'
    observedGeneration: 1
    phase: Starting
    ready: 1/2
    restarts:
      counted: 0
      total: 0
      uncounted: 0
    roles:
      chief:
        active: 1
        failed: 0
        launchedIndexes: '0'
        ready: 1
        replicas: 1
        succeeded: 0
      worker:
        active: 1
        failed: 0
        launchedIndexes: '0'
        ready: 0
        replicas: 1
        succeeded: 0
    selector: muster.dev/job-uid=119093f4-2125-45b1-b295-1e6134aba3b8
    startTime: '2026-12-31T12:02:43.178Z'
    startup:
      blocked:
        seconds: 0
        since: '2026-12-31T12:02:43.424Z'
      timeouts: 0
    templateDigest: 6076bfeb
    usage:
      seconds: 5
      time: '2026-12-31T12:02:48.339Z'
    workerSelector: muster.dev/job-uid=119093f4-2125-45b1-b295-1e6134aba3b8,muster.dev/role=worker
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: trainer
      muster.dev/agent-port: '21222'
      muster.dev/container: trainer
      muster.dev/hosts: 'true'
      muster.dev/lost-node-timeout: '300'
      muster.dev/orders: '{"version":1,"serial":0,"start":false,"time":0,"timeouts":{"heartbeat":300,"firstStep":1800,"step":600,"exit":300},"attempt":1}'
    creationTimestamp: '2026-12-31T12:02:43Z'
    finalizers:
    - muster.dev/verdict
    generation: 1
    labels:
      muster.dev/attempt: '1'
      muster.dev/index: '0'
      muster.dev/job: starting
      muster.dev/job-uid: 119093f4-2125-45b1-b295-1e6134aba3b8
      muster.dev/role: chief
    name: starting-chief-0
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: starting
      uid: 119093f4-2125-45b1-b295-1e6134aba3b8
    resourceVersion: '602'
    uid: a771940e-3e82-4cfe-8914-a09fbc1214af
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
        value: starting
      - name: MUSTER_ROLE
        value: chief
      - name: MUSTER_INDEX
        value: '0'
      - name: MUSTER_RANK
        value: '0'
      - name: MUSTER_WORLD_SIZE
        value: '2'
      - name: MUSTER_ATTEMPT
        value: '1'
      - name: MUSTER_NEXT_ENV_MUSTER_ATTEMPT
        value: '{{muster.dev/attempt}}'
      - name: MUSTER_ADDRESS
        value: starting-chief-0.starting:2222
      - name: MUSTER_COORDINATOR
        value: starting-chief-0.starting:2222
      - name: MUSTER_PS_HOSTS
      - name: MUSTER_WORKER_HOSTS
        value: starting-worker-0.starting:2222
      - name: MUSTER_TF_CLUSTER
        value: '"chief":["starting-chief-0.starting:2222"],"worker":["starting-worker-0.starting:2222"]'
      - name: TF_CONFIG
        value: '{"cluster":{$(MUSTER_TF_CLUSTER)},"task":{"index":0,"type":"chief"},"environment":"cloud"}'
      - name: MUSTER_AGENT_SETTINGS
        value: '{"version":1,"holdSeconds":300,"filters":"Auto","terminationPath":"/dev/termination-log","terminationBytes":4096,"port":21222,"shutdown":{"duty":"Save","timeoutSeconds":28,"exitCode":null,"ranks":{"before":"starting-worker-","after":".starting:21222","first":0,"end":1},"betweenSteps":true},"launch":"NoFramework","usesUserSite":true,"service":"starting","inPlace":{"attempt":1,"waitSeconds":8,"standbySeconds":300,"trialSeconds":60,"scratch":["/"],"sharedMemory":"/dev/shm","ownsSharedMemory":true}}'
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
        name: kube-api-access-t62z4
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: starting-chief-0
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
        value: starting-chief-0.starting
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
        name: kube-api-access-t62z4
        readOnly: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: starting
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
    - name: kube-api-access-t62z4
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
      lastTransitionTime: '2026-12-31T12:02:45Z'
      observedGeneration: 1
      status: 'True'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:45Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:48Z'
      observedGeneration: 1
      status: 'True'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:48Z'
      observedGeneration: 1
      status: 'True'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:43Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://cb1af7f32180f298627d3ef7dce135073596a9555eaab2c556fae10288291b0c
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
          startedAt: '2026-12-31T12:02:47Z'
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
        name: kube-api-access-t62z4
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.200.0.11
    hostIPs:
    - ip: 10.200.0.11
    initContainerStatuses:
    - containerID: containerd://05a95de63acff23f796a5bb758c550f8999404dc94f6e455ebde9e1a2c2a41fb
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
          containerID: containerd://05a95de63acff23f796a5bb758c550f8999404dc94f6e455ebde9e1a2c2a41fb
          exitCode: 0
          finishedAt: '2026-12-31T12:02:44Z'
          reason: Completed
          startedAt: '2026-12-31T12:02:44Z'
      volumeMounts:
      - mountPath: /.muster/agent
        name: muster-agent
      - mountPath: /.muster/orders
        name: muster-orders
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-t62z4
        readOnly: true
        recursiveReadOnly: Disabled
    observedGeneration: 1
    phase: Running
    podIP: 10.244.1.3
    podIPs:
    - ip: 10.244.1.3
    qosClass: BestEffort
    startTime: '2026-12-31T12:02:43Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: trainer
      muster.dev/agent-port: '21222'
      muster.dev/container: trainer
      muster.dev/hosts: 'true'
      muster.dev/lost-node-timeout: '300'
      muster.dev/orders: '{"version":1,"serial":0,"start":false,"time":0,"timeouts":{"heartbeat":300,"firstStep":1800,"step":600,"exit":300},"attempt":1}'
    creationTimestamp: '2026-12-31T12:02:43Z'
    generation: 1
    labels:
      muster.dev/attempt: '1'
      muster.dev/index: '0'
      muster.dev/job: starting
      muster.dev/job-uid: 119093f4-2125-45b1-b295-1e6134aba3b8
      muster.dev/role: worker
    name: starting-worker-0
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: starting
      uid: 119093f4-2125-45b1-b295-1e6134aba3b8
    resourceVersion: '377'
    uid: f353fbca-bb74-416c-82fb-92cf719c064e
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
        value: starting
      - name: MUSTER_ROLE
        value: worker
      - name: MUSTER_INDEX
        value: '0'
      - name: MUSTER_RANK
        value: '1'
      - name: MUSTER_WORLD_SIZE
        value: '2'
      - name: MUSTER_ATTEMPT
        value: '1'
      - name: MUSTER_NEXT_ENV_MUSTER_ATTEMPT
        value: '{{muster.dev/attempt}}'
      - name: MUSTER_ADDRESS
        value: starting-worker-0.starting:2222
      - name: MUSTER_COORDINATOR
        value: starting-chief-0.starting:2222
      - name: MUSTER_PS_HOSTS
      - name: MUSTER_WORKER_HOSTS
        value: starting-worker-0.starting:2222
      - name: MUSTER_TF_CLUSTER
        value: '"chief":["starting-chief-0.starting:2222"],"worker":["starting-worker-0.starting:2222"]'
      - name: TF_CONFIG
        value: '{"cluster":{$(MUSTER_TF_CLUSTER)},"task":{"index":0,"type":"worker"},"environment":"cloud"}'
      - name: MUSTER_AGENT_SETTINGS
        value: '{"version":1,"holdSeconds":300,"filters":"Auto","terminationPath":"/dev/termination-log","terminationBytes":4096,"port":21222,"shutdown":{"duty":"SaveInStep","timeoutSeconds":28,"exitCode":null,"ranks":null,"betweenSteps":true},"launch":"NoFramework","usesUserSite":true,"service":"starting","inPlace":{"attempt":1,"waitSeconds":8,"standbySeconds":300,"trialSeconds":60,"scratch":["/"],"sharedMemory":"/dev/shm","ownsSharedMemory":true}}'
      image: muster.test/tensorflow:2.22
      imagePullPolicy: IfNotPresent
      name: trainer
      ports:
      - containerPort: 2222
        protocol: TCP
      - containerPort: 21222
        protocol: TCP
      resources:
        limits:
          nvidia.com/gpu: '8'
        requests:
          nvidia.com/gpu: '8'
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
        name: kube-api-access-f2xd5
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: starting-worker-0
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
        value: starting-worker-0.starting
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
        name: kube-api-access-f2xd5
        readOnly: true
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: starting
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
    - name: kube-api-access-f2xd5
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
      lastTransitionTime: '2026-12-31T12:02:43Z'
      message: '0/2 nodes are available: 2 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.'
      observedGeneration: 1
      reason: Unschedulable
      status: 'False'
      type: PodScheduled
    phase: Pending
    qosClass: BestEffort
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-12-31T12:02:43Z'
    labels:
      muster.dev/job: starting
      muster.dev/job-uid: 119093f4-2125-45b1-b295-1e6134aba3b8
    name: starting
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: starting
      uid: 119093f4-2125-45b1-b295-1e6134aba3b8
    resourceVersion: '369'
    uid: be0e417f-8c0c-497e-80a5-25568f21ecc4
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
      muster.dev/job-uid: 119093f4-2125-45b1-b295-1e6134aba3b8
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    creationTimestamp: '2026-12-31T12:02:43Z'
    generation: 1
    labels:
      muster.dev/job: starting
      muster.dev/job-uid: 119093f4-2125-45b1-b295-1e6134aba3b8
    name: starting-ingress-44b77743
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: starting
      uid: 119093f4-2125-45b1-b295-1e6134aba3b8
    resourceVersion: '368'
    uid: cc5ad218-fab9-4fe1-84ae-d0e4d65fd17e
  spec:
    ingress:
    - from:
      - podSelector:
          matchLabels:
            muster.dev/job-uid: 119093f4-2125-45b1-b295-1e6134aba3b8
    - ports:
      - port: 21222
        protocol: TCP
    podSelector:
      matchLabels:
        muster.dev/job-uid: 119093f4-2125-45b1-b295-1e6134aba3b8
    policyTypes:
    - Ingress

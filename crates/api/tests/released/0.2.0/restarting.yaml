# A job and its children, as the API server held them under this release. Never edit it.
- apiVersion: muster.dev/v1
  kind: TrainingJob
  metadata:
    creationTimestamp: '2026-12-31T12:02:44Z'
    generation: 1
    labels:
      team: vision
    name: restarting
    namespace: vision
    resourceVersion: '757'
    uid: 0b10cf55-6b0b-4b8e-84cb-0ccb49493b79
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
              - sleep 3; echo the loss is NaN; exit 3
              name: trainer
      ps:
        replicas: 1
        template:
          spec:
            containers:
            - command:
              - sh
              - -c
              - trap "" TERM; sleep 3600
              name: trainer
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
      since: '2026-12-31T12:02:44.553Z'
    agentImage: localhost/muster:2063437874ee
    attempt: 1
    attemptTime: '2026-12-31T12:02:44.553Z'
    backoff:
      faults: 1
      retryTime: '2026-12-31T12:02:56.001Z'
      streak: 1
    conditions:
    - lastTransitionTime: '2026-12-31T12:02:55.001Z'
      message: 'chief-0 failed on node-1 (Error, exit code 3): the loss is NaN. Waiting for ps-0 to go.'
      reason: Restarting
      status: 'False'
      type: Running
    - lastTransitionTime: '2026-12-31T12:02:53.239Z'
      message: 'chief-0 never loaded Muster''s hook: use Python 3.7 or later, without -E or -I, and add to PYTHONPATH instead of replacing it.'
      reason: HookNotLoaded
      status: 'False'
      type: DeviceFilters
    - lastTransitionTime: '2026-12-31T12:02:53.239Z'
      message: No timeout is exceeded.
      reason: Healthy
      status: 'False'
      type: Stalled
    failures:
    - attempt: 1
      exitCode: 3
      kind: Fault
      lastLines: the loss is NaN
      node: node-1
      reason: Error
      replica: chief-0
      time: '2026-12-31T12:02:55.001Z'
    isolatedByDefault: true
    message: 'chief-0 failed on node-1 (Error, exit code 3): the loss is NaN. Waiting for ps-0 to go.'
    nodeFaults:
      lastNode: node-1
    observedGeneration: 1
    phase: Restarting
    ready: 1/2
    restarts:
      counted: 1
      total: 1
      uncounted: 0
    roles:
      chief:
        active: 0
        failed: 0
        launchedIndexes: '0'
        ready: 0
        replicas: 1
        succeeded: 0
      ps:
        active: 1
        failed: 0
        launchedIndexes: '0'
        ready: 1
        replicas: 1
        succeeded: 0
    selector: muster.dev/job-uid=0b10cf55-6b0b-4b8e-84cb-0ccb49493b79
    startTime: '2026-12-31T12:02:44.553Z'
    stopping:
      cause: Fault
      message: 'chief-0 failed on node-1 (Error, exit code 3): the loss is NaN.'
      replicas:
      - chief-0
      time: '2026-12-31T12:02:55.001Z'
    templateDigest: 153106b0
    usage:
      seconds: 12
      time: '2026-12-31T12:02:56.027Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: trainer
      muster.dev/agent-port: '21222'
      muster.dev/container: trainer
      muster.dev/hosts: 'true'
      muster.dev/lost-node-timeout: '300'
      muster.dev/orders: '{"version":1,"serial":3,"start":true,"time":1798718574,"timeouts":{"heartbeat":300,"firstStep":1800,"step":600,"exit":300},"coordinator":{"address":"10.244.1.6:21222","podUid":"242d634a-d0d8-4fcd-bf07-d0f4ff07a886"},"addresses":{"ps":"10.244.2.6"},"attempt":1}'
    creationTimestamp: '2026-12-31T12:02:44Z'
    deletionGracePeriodSeconds: 30
    deletionTimestamp: '2026-12-31T12:03:25Z'
    generation: 2
    labels:
      muster.dev/attempt: '1'
      muster.dev/index: '0'
      muster.dev/job: restarting
      muster.dev/job-uid: 0b10cf55-6b0b-4b8e-84cb-0ccb49493b79
      muster.dev/role: ps
    name: restarting-ps-0
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: restarting
      uid: 0b10cf55-6b0b-4b8e-84cb-0ccb49493b79
    resourceVersion: '739'
    uid: 4a613983-9d32-4cae-b61a-a4614ff523f7
  spec:
    containers:
    - command:
      - /.muster/agent/muster-agent
      - run
      - --
      - sh
      - -c
      - trap "" TERM; sleep 3600
      env:
      - name: MUSTER_JOB
        value: restarting
      - name: MUSTER_ROLE
        value: ps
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
        value: restarting-ps-0.restarting:2222
      - name: MUSTER_COORDINATOR
        value: restarting-chief-0.restarting:2222
      - name: MUSTER_PS_HOSTS
        value: restarting-ps-0.restarting:2222
      - name: MUSTER_WORKER_HOSTS
      - name: MUSTER_TF_CLUSTER
        value: '"chief":["restarting-chief-0.restarting:2222"],"ps":["restarting-ps-0.restarting:2222"]'
      - name: TF_CONFIG
        value: '{"cluster":{$(MUSTER_TF_CLUSTER)},"task":{"index":0,"type":"ps"},"environment":"cloud"}'
      - name: MUSTER_AGENT_SETTINGS
        value: '{"version":1,"holdSeconds":300,"filters":"Auto","terminationPath":"/dev/termination-log","terminationBytes":4096,"port":21222,"shutdown":{"duty":"Stay","timeoutSeconds":28,"exitCode":null,"ranks":null,"betweenSteps":true},"launch":"AsWritten","usesUserSite":true,"service":"restarting","inPlace":{"attempt":1,"waitSeconds":8,"standbySeconds":300,"trialSeconds":60,"scratch":["/"],"sharedMemory":"/dev/shm","ownsSharedMemory":true}}'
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
        name: kube-api-access-gplv2
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: restarting-ps-0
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
        value: restarting-ps-0.restarting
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
        name: kube-api-access-gplv2
        readOnly: true
    nodeName: node-2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: restarting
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
    - name: kube-api-access-gplv2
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
      observedGeneration: 2
      status: 'True'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:47Z'
      observedGeneration: 2
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:48Z'
      observedGeneration: 2
      status: 'True'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:48Z'
      observedGeneration: 2
      status: 'True'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:44Z'
      observedGeneration: 2
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://f4ba0f72fb6b963f346615a7578f3b9b529892f63db7a52dccbf0183bc7971ae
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
          startedAt: '2026-12-31T12:02:48Z'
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
        name: kube-api-access-gplv2
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.200.0.12
    hostIPs:
    - ip: 10.200.0.12
    initContainerStatuses:
    - containerID: containerd://c10cc623f21ad749cfe360305161015010ab6ad7d018369d7acd8844b19f36b0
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
          containerID: containerd://c10cc623f21ad749cfe360305161015010ab6ad7d018369d7acd8844b19f36b0
          exitCode: 0
          finishedAt: '2026-12-31T12:02:47Z'
          reason: Completed
          startedAt: '2026-12-31T12:02:46Z'
      volumeMounts:
      - mountPath: /.muster/agent
        name: muster-agent
      - mountPath: /.muster/orders
        name: muster-orders
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-gplv2
        readOnly: true
        recursiveReadOnly: Disabled
    observedGeneration: 2
    phase: Running
    podIP: 10.244.2.6
    podIPs:
    - ip: 10.244.2.6
    qosClass: BestEffort
    startTime: '2026-12-31T12:02:44Z'
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-12-31T12:02:44Z'
    labels:
      muster.dev/job: restarting
      muster.dev/job-uid: 0b10cf55-6b0b-4b8e-84cb-0ccb49493b79
    name: restarting
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: restarting
      uid: 0b10cf55-6b0b-4b8e-84cb-0ccb49493b79
    resourceVersion: '432'
    uid: 12093395-0137-4bad-9dd4-a51b90d4f7ad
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
      muster.dev/job-uid: 0b10cf55-6b0b-4b8e-84cb-0ccb49493b79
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
      muster.dev/job: restarting
      muster.dev/job-uid: 0b10cf55-6b0b-4b8e-84cb-0ccb49493b79
    name: restarting-ingress-86be56f3
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: restarting
      uid: 0b10cf55-6b0b-4b8e-84cb-0ccb49493b79
    resourceVersion: '433'
    uid: 51b24a6f-e472-4088-937f-c3643501e0ed
  spec:
    ingress:
    - from:
      - podSelector:
          matchLabels:
            muster.dev/job-uid: 0b10cf55-6b0b-4b8e-84cb-0ccb49493b79
    - ports:
      - port: 21222
        protocol: TCP
    podSelector:
      matchLabels:
        muster.dev/job-uid: 0b10cf55-6b0b-4b8e-84cb-0ccb49493b79
    policyTypes:
    - Ingress

# A job and its children, as the API server held them under this release. Never edit it.
- apiVersion: muster.dev/v1
  kind: TrainingJob
  metadata:
    creationTimestamp: '2026-12-31T12:02:43Z'
    generation: 2
    labels:
      team: vision
    name: suspended
    namespace: vision
    resourceVersion: '899'
    uid: 80e4b786-3189-4b40-b054-87e6bdf2c279
  spec:
    activeDeadlineSeconds: 86400
    roles:
      chief:
        replicas: 1
        template:
          spec:
            containers:
            - command:
              - python
              - -c
              - 'import muster, time

                for step in range(1, 10000): muster.report(step=step, total=10000, loss=1 / step); time.sleep(0.1)'
              name: trainer
      ps:
        replicas: 1
    suspend: true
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
      seconds: 19
    agentImage: localhost/muster:2063437874ee
    attempt: 1
    attemptTime: '2026-12-31T12:02:43.507Z'
    conditions:
    - lastTransitionTime: '2026-12-31T12:03:02.676Z'
      message: Set spec.suspend to false to go on. Waiting for ps-0 to go.
      reason: Suspended
      status: 'False'
      type: Running
    - lastTransitionTime: '2026-12-31T12:02:49.501Z'
      message: chief-0 made no session that needs device filters.
      reason: NotNeeded
      status: 'False'
      type: DeviceFilters
    - lastTransitionTime: '2026-12-31T12:02:52.315Z'
      message: No timeout is exceeded.
      reason: Healthy
      status: 'False'
      type: Stalled
    - lastTransitionTime: '2026-12-31T12:03:02.321Z'
      message: Steps are made on chief-0 without joining the other replicas, so each trains alone. Use a tf.distribute strategy for several workers, or set spec.framework to Generic if that is meant.
      reason: NotDistributed
      status: 'True'
      type: Degraded
    - lastTransitionTime: '2026-12-31T12:03:02.676Z'
      message: spec.suspend is true.
      reason: Suspended
      status: 'True'
      type: Suspended
    - lastTransitionTime: '2026-12-31T12:03:02.676Z'
      message: Waiting for ps-0 to end.
      reason: PodsRemain
      status: 'False'
      type: Released
    goodput:
      gpuSeconds: 0
      otherSeconds: 0
      percent: 57
      recoveringSeconds: 1
      repeatedSeconds: 0
      repeatedSteps: 0
      savingSeconds: 0
      stalledSeconds: 3
      startingSeconds: 6
      trainingSeconds: 13
    isolatedByDefault: true
    lastSave:
      attempt: 1
      message: 'No checkpoint was written at step 134: the script has no saver that Muster knows.'
      outcome: NotPossible
      step: 134
    message: Set spec.suspend to false to go on. Waiting for ps-0 to go.
    observedGeneration: 2
    phase: Suspended
    progress:
      attempt: 1
      fruitlessAttempts: 0
      isGlobal: true
      metrics:
        loss: '0.00746269'
      step: 134
      time: '2026-12-31T12:03:05.745Z'
      total: 10000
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
        succeeded: 0
      ps:
        active: 1
        failed: 0
        launchedIndexes: '0'
        ready: 1
        replicas: 1
        succeeded: 0
    selector: muster.dev/job-uid=80e4b786-3189-4b40-b054-87e6bdf2c279
    startTime: '2026-12-31T12:02:43.507Z'
    stopping:
      cause: Suspension
      message: Resuming.
      time: '2026-12-31T12:03:02.676Z'
    templateDigest: 104d288c
    usage:
      run:
        attempt: 1
        firstStep: 0
        podUid: 57673cf3-658b-42f8-b6a9-ec4886dfe39c
        replica: chief-0
        seconds:
        - 13
        - 0
        - 3
        - 0
        - 0
        - 0
        steps: 134
        unsavedSteps: 0
      seconds: 23
      time: '2026-12-31T12:03:06.962Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: trainer
      muster.dev/agent-port: '21222'
      muster.dev/container: trainer
      muster.dev/hosts: 'true'
      muster.dev/lost-node-timeout: '300'
      muster.dev/orders: '{"version":1,"serial":1,"start":true,"time":1798718566,"timeouts":{"heartbeat":300,"firstStep":1800,"step":600,"exit":300},"coordinator":{"address":"10.244.2.5:21222","podUid":"57673cf3-658b-42f8-b6a9-ec4886dfe39c"},"addresses":{"chief":"10.244.2.5","ps":"10.244.1.5"},"attempt":1}'
    creationTimestamp: '2026-12-31T12:02:43Z'
    deletionGracePeriodSeconds: 30
    deletionTimestamp: '2026-12-31T12:03:35Z'
    generation: 2
    labels:
      muster.dev/attempt: '1'
      muster.dev/index: '0'
      muster.dev/job: suspended
      muster.dev/job-uid: 80e4b786-3189-4b40-b054-87e6bdf2c279
      muster.dev/role: ps
    name: suspended-ps-0
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: suspended
      uid: 80e4b786-3189-4b40-b054-87e6bdf2c279
    resourceVersion: '886'
    uid: feac7faf-7c86-496e-a3d2-0462bb7ddf1c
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
        value: suspended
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
        value: suspended-ps-0.suspended:2222
      - name: MUSTER_COORDINATOR
        value: suspended-chief-0.suspended:2222
      - name: MUSTER_PS_HOSTS
        value: suspended-ps-0.suspended:2222
      - name: MUSTER_WORKER_HOSTS
      - name: MUSTER_TF_CLUSTER
        value: '"chief":["suspended-chief-0.suspended:2222"],"ps":["suspended-ps-0.suspended:2222"]'
      - name: TF_CONFIG
        value: '{"cluster":{$(MUSTER_TF_CLUSTER)},"task":{"index":0,"type":"ps"},"environment":"cloud"}'
      - name: MUSTER_AGENT_SETTINGS
        value: '{"version":1,"holdSeconds":300,"filters":"Auto","terminationPath":"/dev/termination-log","terminationBytes":4096,"port":21222,"shutdown":{"duty":"Stay","timeoutSeconds":28,"exitCode":null,"ranks":null,"betweenSteps":true},"launch":"AsWritten","usesUserSite":true,"service":"suspended","inPlace":{"attempt":1,"waitSeconds":8,"standbySeconds":300,"trialSeconds":60,"scratch":["/"],"sharedMemory":"/dev/shm","ownsSharedMemory":true}}'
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
        name: kube-api-access-stbg7
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: suspended-ps-0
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
        value: suspended-ps-0.suspended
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
        name: kube-api-access-stbg7
        readOnly: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: suspended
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
    - name: kube-api-access-stbg7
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
      observedGeneration: 2
      status: 'True'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:46Z'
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
      lastTransitionTime: '2026-12-31T12:02:43Z'
      observedGeneration: 2
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://a8704b6ad6e5e165d37373282b76e53ded2bf0b1f92fe5e6ef4f42ef37a54dbb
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
        name: kube-api-access-stbg7
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.200.0.11
    hostIPs:
    - ip: 10.200.0.11
    initContainerStatuses:
    - containerID: containerd://0d02e31ffb14fc22d73bbfe529245e1748c63726c663c35eca9a435aa7a56f2f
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
          containerID: containerd://0d02e31ffb14fc22d73bbfe529245e1748c63726c663c35eca9a435aa7a56f2f
          exitCode: 0
          finishedAt: '2026-12-31T12:02:45Z'
          reason: Completed
          startedAt: '2026-12-31T12:02:45Z'
      volumeMounts:
      - mountPath: /.muster/agent
        name: muster-agent
      - mountPath: /.muster/orders
        name: muster-orders
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-stbg7
        readOnly: true
        recursiveReadOnly: Disabled
    observedGeneration: 2
    phase: Running
    podIP: 10.244.1.5
    podIPs:
    - ip: 10.244.1.5
    qosClass: BestEffort
    startTime: '2026-12-31T12:02:43Z'
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-12-31T12:02:43Z'
    labels:
      muster.dev/job: suspended
      muster.dev/job-uid: 80e4b786-3189-4b40-b054-87e6bdf2c279
    name: suspended
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: suspended
      uid: 80e4b786-3189-4b40-b054-87e6bdf2c279
    resourceVersion: '406'
    uid: dea025b6-bf80-4519-9e02-7b83c983fbe7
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
      muster.dev/job-uid: 80e4b786-3189-4b40-b054-87e6bdf2c279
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
      muster.dev/job: suspended
      muster.dev/job-uid: 80e4b786-3189-4b40-b054-87e6bdf2c279
    name: suspended-ingress-71fe5c34
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: suspended
      uid: 80e4b786-3189-4b40-b054-87e6bdf2c279
    resourceVersion: '405'
    uid: 45f7def4-d448-4ae5-b82a-bbe9db9dbd5c
  spec:
    ingress:
    - from:
      - podSelector:
          matchLabels:
            muster.dev/job-uid: 80e4b786-3189-4b40-b054-87e6bdf2c279
    - ports:
      - port: 21222
        protocol: TCP
    podSelector:
      matchLabels:
        muster.dev/job-uid: 80e4b786-3189-4b40-b054-87e6bdf2c279
    policyTypes:
    - Ingress

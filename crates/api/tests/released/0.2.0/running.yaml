# A job and its children, as the API server held them under this release. Never edit it.
- apiVersion: muster.dev/v1
  kind: TrainingJob
  metadata:
    creationTimestamp: '2026-12-31T12:02:43Z'
    generation: 1
    labels:
      team: vision
    name: running
    namespace: vision
    resourceVersion: '812'
    uid: a05fea23-4e13-405a-86b5-aab370965670
  spec:
    cleanup: Auto
    failure:
      rules:
      - action: RestartUncounted
        exitCodes:
        - 42
    network:
      allowFrom:
      - podSelector:
          matchLabels:
            app: notebook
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
      worker:
        replicas: 1
    sharedMemory:
      size: 1Gi
    shutdown:
      timeoutSeconds: 60
    sidecarGraceSeconds: 10
    template:
      spec:
        containers:
        - command:
          - sleep
          - '3600'
          image: muster.test/tensorflow:2.22
          name: trainer
    tensorflow:
      deviceFilters: Strict
    watchdog:
      action: Restart
  status:
    activeTime:
      seconds: 0
      since: '2026-12-31T12:02:43.3Z'
    agentImage: localhost/muster:2063437874ee
    attempt: 2
    attemptTime: '2026-12-31T12:03:01.976Z'
    backoff:
      cleanRun:
        seconds: 0
        since: '2026-12-31T12:03:02.026Z'
      faults: 1
      retryTime: '2026-12-31T12:03:01.583Z'
      streak: 1
    conditions:
    - lastTransitionTime: '2026-12-31T12:03:02.026Z'
      message: Training. Steps are made on chief-0 without joining the other replicas, so each trains alone. Use a tf.distribute strategy for several workers, or set spec.framework to Generic if that is meant.
      reason: Running
      status: 'True'
      type: Running
    - lastTransitionTime: '2026-12-31T12:02:49.765Z'
      message: chief-0 made no session that needs device filters.
      reason: NotNeeded
      status: 'False'
      type: DeviceFilters
    - lastTransitionTime: '2026-12-31T12:02:50.952Z'
      message: No timeout is exceeded.
      reason: Healthy
      status: 'False'
      type: Stalled
    - lastTransitionTime: '2026-12-31T12:03:00.955Z'
      message: Steps are made on chief-0 without joining the other replicas, so each trains alone. Use a tf.distribute strategy for several workers, or set spec.framework to Generic if that is meant.
      reason: NotDistributed
      status: 'True'
      type: Degraded
    earlierAttempts:
    - attempt: 1
      cause: Fault
      endTime: '2026-12-31T12:03:01.583Z'
      message: chief-0 failed on node-1 (Error, exit code 139).
      startTime: '2026-12-31T12:02:43.3Z'
      steps: 116
    failures:
    - attempt: 1
      exitCode: 139
      kind: Fault
      node: node-1
      reason: Error
      replica: chief-0
      time: '2026-12-31T12:03:01.583Z'
    goodput:
      gpuSeconds: 0
      otherSeconds: 0
      percent: 63
      recoveringSeconds: 1
      repeatedSeconds: 0
      repeatedSteps: 0
      savingSeconds: 0
      stalledSeconds: 0
      startingSeconds: 6
      trainingSeconds: 12
    isolatedByDefault: true
    message: Training. Steps are made on chief-0 without joining the other replicas, so each trains alone. Use a tf.distribute strategy for several workers, or set spec.framework to Generic if that is meant.
    nodeFaults:
      lastNode: node-1
    observedGeneration: 1
    phase: Running
    progress:
      attempt: 2
      fruitlessAttempts: 0
      furthestStep: 116
      isGlobal: true
      metrics:
        loss: '1'
      step: 1
      time: '2026-12-31T12:03:02.481Z'
      total: 10000
    ready: 3/3
    restarts:
      counted: 1
      inPlace: 1
      total: 1
      uncounted: 0
    reusedPods: 3
    roles:
      chief:
        active: 1
        failed: 0
        launchedIndexes: '0'
        ready: 1
        replicas: 1
        succeeded: 0
      ps:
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
        ready: 1
        replicas: 1
        succeeded: 0
    selector: muster.dev/job-uid=a05fea23-4e13-405a-86b5-aab370965670
    startTime: '2026-12-31T12:02:43.3Z'
    templateDigest: 0b0f923a
    usage:
      run:
        attempt: 1
        firstStep: 0
        podUid: 0b43c894-6085-40a2-a071-a457299f9923
        replica: chief-0
        seconds:
        - 12
        - 0
        - 0
        - 0
        - 0
        - 0
        steps: 116
        unsavedSteps: 77
      seconds: 19
      time: '2026-12-31T12:03:02.481Z'
    workerSelector: muster.dev/job-uid=a05fea23-4e13-405a-86b5-aab370965670,muster.dev/role=worker
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: trainer
      muster.dev/agent-port: '21222'
      muster.dev/container: trainer
      muster.dev/hosts: 'true'
      muster.dev/lost-node-timeout: '300'
      muster.dev/orders: '{"version":1,"serial":3,"start":true,"time":1798718581,"timeouts":{"heartbeat":300,"firstStep":1800,"step":600,"exit":300},"addresses":{"chief":"10.244.1.4","ps":"10.244.2.4","worker":"10.244.2.3"},"attempt":2}'
    creationTimestamp: '2026-12-31T12:02:43Z'
    finalizers:
    - muster.dev/verdict
    generation: 1
    labels:
      muster.dev/attempt: '2'
      muster.dev/index: '0'
      muster.dev/job: running
      muster.dev/job-uid: a05fea23-4e13-405a-86b5-aab370965670
      muster.dev/role: chief
    name: running-chief-0
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: running
      uid: a05fea23-4e13-405a-86b5-aab370965670
    resourceVersion: '801'
    uid: 0b43c894-6085-40a2-a071-a457299f9923
  spec:
    containers:
    - command:
      - /.muster/agent/muster-agent
      - run
      - --
      - python
      - -c
      - 'import muster, time

        for step in range(1, 10000): muster.report(step=step, total=10000, loss=1 / step); time.sleep(0.1)'
      env:
      - name: MUSTER_JOB
        value: running
      - name: MUSTER_ROLE
        value: chief
      - name: MUSTER_INDEX
        value: '0'
      - name: MUSTER_RANK
        value: '0'
      - name: MUSTER_WORLD_SIZE
        value: '3'
      - name: MUSTER_ATTEMPT
        value: '1'
      - name: MUSTER_NEXT_ENV_MUSTER_ATTEMPT
        value: '{{muster.dev/attempt}}'
      - name: MUSTER_ADDRESS
        value: running-chief-0.running:2222
      - name: MUSTER_COORDINATOR
        value: running-chief-0.running:2222
      - name: MUSTER_PS_HOSTS
        value: running-ps-0.running:2222
      - name: MUSTER_WORKER_HOSTS
        value: running-worker-0.running:2222
      - name: MUSTER_TF_CLUSTER
        value: '"chief":["running-chief-0.running:2222"],"worker":["running-worker-0.running:2222"],"ps":["running-ps-0.running:2222"]'
      - name: TF_CONFIG
        value: '{"cluster":{$(MUSTER_TF_CLUSTER)},"task":{"index":0,"type":"chief"},"environment":"cloud"}'
      - name: MUSTER_AGENT_SETTINGS
        value: '{"version":1,"holdSeconds":300,"filters":"Strict","terminationPath":"/dev/termination-log","terminationBytes":4096,"port":21222,"shutdown":{"duty":"Save","timeoutSeconds":60,"exitCode":null,"ranks":null,"betweenSteps":true},"launch":"AsWritten","usesUserSite":true,"defaultVariables":{"TORCH_ELASTIC_SHUTDOWN_TIMEOUT":"60"},"service":"running","inPlace":{"attempt":1,"waitSeconds":8,"standbySeconds":300,"trialSeconds":60,"scratch":["/"],"sharedMemory":"/dev/shm","ownsSharedMemory":true}}'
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
        name: kube-api-access-2vn6t
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: running-chief-0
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
        value: running-chief-0.running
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
        name: kube-api-access-2vn6t
        readOnly: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: running
    terminationGracePeriodSeconds: 62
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
        sizeLimit: 1Gi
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
    - name: kube-api-access-2vn6t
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
    - containerID: containerd://2b5fdaa140be47e6246caba285062573b377924fa27ba12f1e986ebef2154aa8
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
        name: kube-api-access-2vn6t
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.200.0.11
    hostIPs:
    - ip: 10.200.0.11
    initContainerStatuses:
    - containerID: containerd://3eb58404546d0d64114425cd83b8e3277db72de3fbe4e834f5c6817786402fab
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
          containerID: containerd://3eb58404546d0d64114425cd83b8e3277db72de3fbe4e834f5c6817786402fab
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
        name: kube-api-access-2vn6t
        readOnly: true
        recursiveReadOnly: Disabled
    observedGeneration: 1
    phase: Running
    podIP: 10.244.1.4
    podIPs:
    - ip: 10.244.1.4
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
      muster.dev/orders: '{"version":1,"serial":3,"start":true,"time":1798718581,"timeouts":{"heartbeat":300,"firstStep":1800,"step":600,"exit":300},"coordinator":{"address":"10.244.1.4:21222","podUid":"0b43c894-6085-40a2-a071-a457299f9923"},"addresses":{"chief":"10.244.1.4","ps":"10.244.2.4","worker":"10.244.2.3"},"attempt":2}'
    creationTimestamp: '2026-12-31T12:02:43Z'
    generation: 1
    labels:
      muster.dev/attempt: '2'
      muster.dev/index: '0'
      muster.dev/job: running
      muster.dev/job-uid: a05fea23-4e13-405a-86b5-aab370965670
      muster.dev/role: ps
    name: running-ps-0
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: running
      uid: a05fea23-4e13-405a-86b5-aab370965670
    resourceVersion: '803'
    uid: adf46863-c4e1-4aab-ba25-3e3df1781565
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
        value: running
      - name: MUSTER_ROLE
        value: ps
      - name: MUSTER_INDEX
        value: '0'
      - name: MUSTER_RANK
        value: '2'
      - name: MUSTER_WORLD_SIZE
        value: '3'
      - name: MUSTER_ATTEMPT
        value: '1'
      - name: MUSTER_NEXT_ENV_MUSTER_ATTEMPT
        value: '{{muster.dev/attempt}}'
      - name: MUSTER_ADDRESS
        value: running-ps-0.running:2222
      - name: MUSTER_COORDINATOR
        value: running-chief-0.running:2222
      - name: MUSTER_PS_HOSTS
        value: running-ps-0.running:2222
      - name: MUSTER_WORKER_HOSTS
        value: running-worker-0.running:2222
      - name: MUSTER_TF_CLUSTER
        value: '"chief":["running-chief-0.running:2222"],"worker":["running-worker-0.running:2222"],"ps":["running-ps-0.running:2222"]'
      - name: TF_CONFIG
        value: '{"cluster":{$(MUSTER_TF_CLUSTER)},"task":{"index":0,"type":"ps"},"environment":"cloud"}'
      - name: MUSTER_AGENT_SETTINGS
        value: '{"version":1,"holdSeconds":300,"filters":"Strict","terminationPath":"/dev/termination-log","terminationBytes":4096,"port":21222,"shutdown":{"duty":"Stay","timeoutSeconds":60,"exitCode":null,"ranks":null,"betweenSteps":true},"launch":"AsWritten","usesUserSite":true,"defaultVariables":{"TORCH_ELASTIC_SHUTDOWN_TIMEOUT":"60"},"service":"running","inPlace":{"attempt":1,"waitSeconds":8,"standbySeconds":300,"trialSeconds":60,"scratch":["/"],"sharedMemory":"/dev/shm","ownsSharedMemory":true}}'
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
        name: kube-api-access-z2jtv
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: running-ps-0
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
        value: running-ps-0.running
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
        name: kube-api-access-z2jtv
        readOnly: true
    nodeName: node-2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: running
    terminationGracePeriodSeconds: 62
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
        sizeLimit: 1Gi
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
    - name: kube-api-access-z2jtv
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
      lastTransitionTime: '2026-12-31T12:02:46Z'
      observedGeneration: 1
      status: 'True'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:46Z'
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
    - containerID: containerd://1edbd3c4d7312cbc9b3785322096393252460b484d4f82f777cbfc6e176b4668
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
        name: kube-api-access-z2jtv
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.200.0.12
    hostIPs:
    - ip: 10.200.0.12
    initContainerStatuses:
    - containerID: containerd://fdc7c3106ebf1fd4b8683b2906f0dfaf9a1dd5f82de6ff201787d79419386acb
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
          containerID: containerd://fdc7c3106ebf1fd4b8683b2906f0dfaf9a1dd5f82de6ff201787d79419386acb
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
        name: kube-api-access-z2jtv
        readOnly: true
        recursiveReadOnly: Disabled
    observedGeneration: 1
    phase: Running
    podIP: 10.244.2.4
    podIPs:
    - ip: 10.244.2.4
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
      muster.dev/orders: '{"version":1,"serial":3,"start":true,"time":1798718581,"timeouts":{"heartbeat":300,"firstStep":1800,"step":600,"exit":300},"coordinator":{"address":"10.244.1.4:21222","podUid":"0b43c894-6085-40a2-a071-a457299f9923"},"addresses":{"chief":"10.244.1.4","ps":"10.244.2.4","worker":"10.244.2.3"},"attempt":2}'
    creationTimestamp: '2026-12-31T12:02:43Z'
    generation: 1
    labels:
      muster.dev/attempt: '2'
      muster.dev/index: '0'
      muster.dev/job: running
      muster.dev/job-uid: a05fea23-4e13-405a-86b5-aab370965670
      muster.dev/role: worker
    name: running-worker-0
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: running
      uid: a05fea23-4e13-405a-86b5-aab370965670
    resourceVersion: '802'
    uid: 5237ad9e-1e76-48e1-bf6e-67ba7f645a30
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
        value: running
      - name: MUSTER_ROLE
        value: worker
      - name: MUSTER_INDEX
        value: '0'
      - name: MUSTER_RANK
        value: '1'
      - name: MUSTER_WORLD_SIZE
        value: '3'
      - name: MUSTER_ATTEMPT
        value: '1'
      - name: MUSTER_NEXT_ENV_MUSTER_ATTEMPT
        value: '{{muster.dev/attempt}}'
      - name: MUSTER_ADDRESS
        value: running-worker-0.running:2222
      - name: MUSTER_COORDINATOR
        value: running-chief-0.running:2222
      - name: MUSTER_PS_HOSTS
        value: running-ps-0.running:2222
      - name: MUSTER_WORKER_HOSTS
        value: running-worker-0.running:2222
      - name: MUSTER_TF_CLUSTER
        value: '"chief":["running-chief-0.running:2222"],"worker":["running-worker-0.running:2222"],"ps":["running-ps-0.running:2222"]'
      - name: TF_CONFIG
        value: '{"cluster":{$(MUSTER_TF_CLUSTER)},"task":{"index":0,"type":"worker"},"environment":"cloud"}'
      - name: MUSTER_AGENT_SETTINGS
        value: '{"version":1,"holdSeconds":300,"filters":"Strict","terminationPath":"/dev/termination-log","terminationBytes":4096,"port":21222,"shutdown":{"duty":"Go","timeoutSeconds":60,"exitCode":null,"ranks":null,"betweenSteps":true},"launch":"AsWritten","usesUserSite":true,"defaultVariables":{"TORCH_ELASTIC_SHUTDOWN_TIMEOUT":"60"},"service":"running","inPlace":{"attempt":1,"waitSeconds":8,"standbySeconds":300,"trialSeconds":60,"scratch":["/"],"sharedMemory":"/dev/shm","ownsSharedMemory":true}}'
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
        name: kube-api-access-4ddpx
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: running-worker-0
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
        value: running-worker-0.running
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
        name: kube-api-access-4ddpx
        readOnly: true
    nodeName: node-2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: running
    terminationGracePeriodSeconds: 62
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
        sizeLimit: 1Gi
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
    - name: kube-api-access-4ddpx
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
      lastTransitionTime: '2026-12-31T12:02:46Z'
      observedGeneration: 1
      status: 'True'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:46Z'
      observedGeneration: 1
      status: 'True'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:43Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://c89c0bce413e5c8cf45872f3f45477024872ecf09bf8dc458e18c0ff219454b1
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
          startedAt: '2026-12-31T12:02:46Z'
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
        name: kube-api-access-4ddpx
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.200.0.12
    hostIPs:
    - ip: 10.200.0.12
    initContainerStatuses:
    - containerID: containerd://db879e8b56309b9062be7a8d7293f7d784a8a2a8e4e7fb6efb5924c5cb9cfa4a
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
          containerID: containerd://db879e8b56309b9062be7a8d7293f7d784a8a2a8e4e7fb6efb5924c5cb9cfa4a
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
        name: kube-api-access-4ddpx
        readOnly: true
        recursiveReadOnly: Disabled
    observedGeneration: 1
    phase: Running
    podIP: 10.244.2.3
    podIPs:
    - ip: 10.244.2.3
    qosClass: BestEffort
    startTime: '2026-12-31T12:02:43Z'
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-12-31T12:02:43Z'
    labels:
      muster.dev/job: running
      muster.dev/job-uid: a05fea23-4e13-405a-86b5-aab370965670
    name: running
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: running
      uid: a05fea23-4e13-405a-86b5-aab370965670
    resourceVersion: '382'
    uid: 50ca0375-5dee-491c-b148-3c4b8ccdd6dc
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
      muster.dev/job-uid: a05fea23-4e13-405a-86b5-aab370965670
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
      muster.dev/job: running
      muster.dev/job-uid: a05fea23-4e13-405a-86b5-aab370965670
    name: running-ingress-0c81112e
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: running
      uid: a05fea23-4e13-405a-86b5-aab370965670
    resourceVersion: '381'
    uid: b3c4f349-279e-42f3-9c64-f2a815acadb5
  spec:
    ingress:
    - from:
      - podSelector:
          matchLabels:
            muster.dev/job-uid: a05fea23-4e13-405a-86b5-aab370965670
      - podSelector:
          matchLabels:
            app: notebook
    - ports:
      - port: 21222
        protocol: TCP
    podSelector:
      matchLabels:
        muster.dev/job-uid: a05fea23-4e13-405a-86b5-aab370965670
    policyTypes:
    - Ingress

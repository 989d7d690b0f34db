# A job and its children, as the API server held them under this release. Never edit it.
- apiVersion: muster.dev/v1
  kind: TrainingJob
  metadata:
    creationTimestamp: '2026-12-31T12:02:45Z'
    generation: 1
    labels:
      team: vision
    name: failed
    namespace: vision
    resourceVersion: '798'
    uid: 62158892-033a-40ac-9d9a-8078a81055bd
  spec:
    failure:
      backoffLimit: 0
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
          - sleep
          - '3600'
          image: muster.test/tensorflow:2.22
          name: trainer
  status:
    activeTime:
      seconds: 11
    agentImage: localhost/muster:2063437874ee
    attempt: 1
    attemptTime: '2026-12-31T12:02:45.349Z'
    completionTime: '2026-12-31T12:02:56.001Z'
    conditions:
    - lastTransitionTime: '2026-12-31T12:02:56.001Z'
      message: 'chief-0 failed on node-2 (Error, exit code 3): the loss is NaN. failure.backoffLimit (0) allows no more restarts.'
      reason: BackoffLimitExceeded
      status: 'False'
      type: Running
    - lastTransitionTime: '2026-12-31T12:02:54.689Z'
      message: 'chief-0 never loaded Muster''s hook: use Python 3.7 or later, without -E or -I, and add to PYTHONPATH instead of replacing it.'
      reason: HookNotLoaded
      status: 'False'
      type: DeviceFilters
    - lastTransitionTime: '2026-12-31T12:02:53.011Z'
      message: No timeout is exceeded.
      reason: Healthy
      status: 'False'
      type: Stalled
    - lastTransitionTime: '2026-12-31T12:02:56.001Z'
      message: 'chief-0 failed on node-2 (Error, exit code 3): the loss is NaN. failure.backoffLimit (0) allows no more restarts.'
      reason: BackoffLimitExceeded
      status: 'True'
      type: Failed
    - lastTransitionTime: '2026-12-31T12:02:56.001Z'
      message: 'chief-0 failed on node-2 (Error, exit code 3): the loss is NaN. failure.backoffLimit (0) allows no more restarts.'
      reason: BackoffLimitExceeded
      status: 'True'
      type: Finished
    - lastTransitionTime: '2026-12-31T12:03:01.766Z'
      message: Every pod has ended or gone.
      reason: Released
      status: 'True'
      type: Released
    failures:
    - attempt: 1
      exitCode: 3
      kind: Fault
      lastLines: the loss is NaN
      node: node-2
      reason: Error
      replica: chief-0
      time: '2026-12-31T12:02:56.001Z'
    isolatedByDefault: true
    message: 'chief-0 failed on node-2 (Error, exit code 3): the loss is NaN. failure.backoffLimit (0) allows no more restarts.'
    observedGeneration: 1
    phase: Failed
    ready: 0/2
    restarts:
      counted: 0
      total: 0
      uncounted: 0
    roles:
      chief:
        active: 0
        failed: 1
        failedIndexes: '0'
        launchedIndexes: '0'
        ready: 0
        replicas: 1
        succeeded: 0
      ps:
        active: 0
        failed: 0
        launchedIndexes: '0'
        ready: 0
        replicas: 1
        succeeded: 0
    selector: muster.dev/job-uid=62158892-033a-40ac-9d9a-8078a81055bd
    startTime: '2026-12-31T12:02:45.349Z'
    templateDigest: d584906c
    usage:
      seconds: 16
      time: '2026-12-31T12:03:01.766Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: trainer
      muster.dev/agent-port: '21222'
      muster.dev/container: trainer
      muster.dev/hosts: 'true'
      muster.dev/lost-node-timeout: '300'
      muster.dev/orders: '{"version":1,"serial":1,"start":true,"time":1798718570,"timeouts":{"heartbeat":300,"firstStep":1800,"step":600,"exit":300},"addresses":{"chief":"10.244.2.9","ps":"10.244.1.9"},"attempt":1}'
    creationTimestamp: '2026-12-31T12:02:45Z'
    generation: 1
    labels:
      muster.dev/attempt: '1'
      muster.dev/index: '0'
      muster.dev/job: failed
      muster.dev/job-uid: 62158892-033a-40ac-9d9a-8078a81055bd
      muster.dev/role: chief
    name: failed-chief-0
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: failed
      uid: 62158892-033a-40ac-9d9a-8078a81055bd
    resourceVersion: '756'
    uid: daa75f8e-3014-4f04-ad05-877c88488f76
  spec:
    containers:
    - command:
      - /.muster/agent/muster-agent
      - run
      - --
      - sh
      - -c
      - sleep 3; echo the loss is NaN; exit 3
      env:
      - name: MUSTER_JOB
        value: failed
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
        value: failed-chief-0.failed:2222
      - name: MUSTER_COORDINATOR
        value: failed-chief-0.failed:2222
      - name: MUSTER_PS_HOSTS
        value: failed-ps-0.failed:2222
      - name: MUSTER_WORKER_HOSTS
      - name: MUSTER_TF_CLUSTER
        value: '"chief":["failed-chief-0.failed:2222"],"ps":["failed-ps-0.failed:2222"]'
      - name: TF_CONFIG
        value: '{"cluster":{$(MUSTER_TF_CLUSTER)},"task":{"index":0,"type":"chief"},"environment":"cloud"}'
      - name: MUSTER_AGENT_SETTINGS
        value: '{"version":1,"holdSeconds":300,"filters":"Auto","terminationPath":"/dev/termination-log","terminationBytes":4096,"port":21222,"shutdown":{"duty":"Save","timeoutSeconds":28,"exitCode":null,"ranks":null,"betweenSteps":true},"launch":"AsWritten","usesUserSite":true,"service":"failed","inPlace":{"attempt":1,"waitSeconds":8,"standbySeconds":300,"trialSeconds":60,"scratch":["/"],"sharedMemory":"/dev/shm","ownsSharedMemory":true}}'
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
        name: kube-api-access-znpzk
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: failed-chief-0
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
        value: failed-chief-0.failed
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
        name: kube-api-access-znpzk
        readOnly: true
    nodeName: node-2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: failed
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
    - name: kube-api-access-znpzk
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
      lastTransitionTime: '2026-12-31T12:02:55Z'
      observedGeneration: 1
      status: 'False'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:48Z'
      observedGeneration: 1
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:54Z'
      observedGeneration: 1
      reason: PodFailed
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:54Z'
      observedGeneration: 1
      reason: PodFailed
      status: 'False'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:45Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://310f9509bdeeda55869ef8b0212022b2edb2a922e3e5d38642368d97bfc07ae7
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
          containerID: containerd://310f9509bdeeda55869ef8b0212022b2edb2a922e3e5d38642368d97bfc07ae7
          exitCode: 3
          finishedAt: '2026-12-31T12:02:53Z'
          message: 'muster: {"version":1,"toldToGo":false,"filters":"HookNotLoaded","failure":{"time":1798718573751,"cause":"Own"},"attempt":1}

            the loss is NaN

            '
          reason: Error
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
        name: kube-api-access-znpzk
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.200.0.12
    hostIPs:
    - ip: 10.200.0.12
    initContainerStatuses:
    - containerID: containerd://cdedd9c306c541905a43ebbff2ed7d36502344c09fc4cb31801282df315df481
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
          containerID: containerd://cdedd9c306c541905a43ebbff2ed7d36502344c09fc4cb31801282df315df481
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
        name: kube-api-access-znpzk
        readOnly: true
        recursiveReadOnly: Disabled
    observedGeneration: 1
    phase: Failed
    podIP: 10.244.2.9
    podIPs:
    - ip: 10.244.2.9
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
      muster.dev/orders: '{"version":1,"serial":2,"start":true,"time":1798718575,"timeouts":{"heartbeat":300,"firstStep":1800,"step":600,"exit":300},"coordinator":{"address":"10.244.2.9:21222","podUid":"daa75f8e-3014-4f04-ad05-877c88488f76"},"addresses":{"ps":"10.244.1.9"},"attempt":1}'
      muster.dev/stopped: 'true'
    creationTimestamp: '2026-12-31T12:02:45Z'
    generation: 2
    labels:
      muster.dev/attempt: '1'
      muster.dev/index: '0'
      muster.dev/job: failed
      muster.dev/job-uid: 62158892-033a-40ac-9d9a-8078a81055bd
      muster.dev/role: ps
    name: failed-ps-0
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: failed
      uid: 62158892-033a-40ac-9d9a-8078a81055bd
    resourceVersion: '797'
    uid: 7f7ff118-74cc-45cd-bc3f-e99a40c4439c
  spec:
    activeDeadlineSeconds: 1
    containers:
    - command:
      - /.muster/agent/muster-agent
      - run
      - --
      - sleep
      - '3600'
      env:
      - name: MUSTER_JOB
        value: failed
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
        value: failed-ps-0.failed:2222
      - name: MUSTER_COORDINATOR
        value: failed-chief-0.failed:2222
      - name: MUSTER_PS_HOSTS
        value: failed-ps-0.failed:2222
      - name: MUSTER_WORKER_HOSTS
      - name: MUSTER_TF_CLUSTER
        value: '"chief":["failed-chief-0.failed:2222"],"ps":["failed-ps-0.failed:2222"]'
      - name: TF_CONFIG
        value: '{"cluster":{$(MUSTER_TF_CLUSTER)},"task":{"index":0,"type":"ps"},"environment":"cloud"}'
      - name: MUSTER_AGENT_SETTINGS
        value: '{"version":1,"holdSeconds":300,"filters":"Auto","terminationPath":"/dev/termination-log","terminationBytes":4096,"port":21222,"shutdown":{"duty":"Stay","timeoutSeconds":28,"exitCode":null,"ranks":null,"betweenSteps":true},"launch":"AsWritten","usesUserSite":true,"service":"failed","inPlace":{"attempt":1,"waitSeconds":8,"standbySeconds":300,"trialSeconds":60,"scratch":["/"],"sharedMemory":"/dev/shm","ownsSharedMemory":true}}'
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
        name: kube-api-access-v4gpm
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: failed-ps-0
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
        value: failed-ps-0.failed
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
        name: kube-api-access-v4gpm
        readOnly: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: failed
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
    - name: kube-api-access-v4gpm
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
      lastTransitionTime: '2026-12-31T12:03:01Z'
      observedGeneration: 2
      status: 'False'
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:49Z'
      observedGeneration: 2
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:56Z'
      observedGeneration: 2
      reason: PodFailed
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:56Z'
      observedGeneration: 2
      reason: PodFailed
      status: 'False'
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:45Z'
      observedGeneration: 2
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://7baae2e62b65f86f37a065b4ac1aac55571fb1c1670e455bf257f259e749fcfb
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
          containerID: containerd://7baae2e62b65f86f37a065b4ac1aac55571fb1c1670e455bf257f259e749fcfb
          exitCode: 143
          finishedAt: '2026-12-31T12:03:01Z'
          message: 'muster: {"version":1,"toldToGo":true,"filters":"HookNotLoaded","unsaved":"NoSaver","attempt":1}

            '
          reason: Error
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
        name: kube-api-access-v4gpm
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.200.0.11
    hostIPs:
    - ip: 10.200.0.11
    initContainerStatuses:
    - containerID: containerd://109dba4849c028d0590dc029aa90f0f16c06916fff25925590dc324617ed24fd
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
          containerID: containerd://109dba4849c028d0590dc029aa90f0f16c06916fff25925590dc324617ed24fd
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
        name: kube-api-access-v4gpm
        readOnly: true
        recursiveReadOnly: Disabled
    message: Pod was active on the node longer than the specified deadline
    observedGeneration: 2
    phase: Failed
    podIP: 10.244.1.9
    podIPs:
    - ip: 10.244.1.9
    qosClass: BestEffort
    reason: DeadlineExceeded
    startTime: '2026-12-31T12:02:45Z'
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-12-31T12:02:45Z'
    labels:
      muster.dev/job: failed
      muster.dev/job-uid: 62158892-033a-40ac-9d9a-8078a81055bd
    name: failed
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: failed
      uid: 62158892-033a-40ac-9d9a-8078a81055bd
    resourceVersion: '495'
    uid: b87c65fd-6ad1-4b00-8ce1-00f585cfc9e0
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
      muster.dev/job-uid: 62158892-033a-40ac-9d9a-8078a81055bd
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    creationTimestamp: '2026-12-31T12:02:45Z'
    generation: 1
    labels:
      muster.dev/job: failed
      muster.dev/job-uid: 62158892-033a-40ac-9d9a-8078a81055bd
    name: failed-ingress-2bf66a39
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: failed
      uid: 62158892-033a-40ac-9d9a-8078a81055bd
    resourceVersion: '496'
    uid: daacdf52-7b8c-40a4-a716-5414cee4c402
  spec:
    ingress:
    - from:
      - podSelector:
          matchLabels:
            muster.dev/job-uid: 62158892-033a-40ac-9d9a-8078a81055bd
    - ports:
      - port: 21222
        protocol: TCP
    podSelector:
      matchLabels:
        muster.dev/job-uid: 62158892-033a-40ac-9d9a-8078a81055bd
    policyTypes:
    - Ingress

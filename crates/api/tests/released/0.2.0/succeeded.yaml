# A job and its children, as the API server held them under this release. Never edit it.
- apiVersion: muster.dev/v1
  kind: TrainingJob
  metadata:
    creationTimestamp: '2026-12-31T12:02:44Z'
    generation: 1
    labels:
      team: vision
    name: succeeded
    namespace: vision
    resourceVersion: '751'
    uid: 2cb24eea-f53f-42d1-a3b2-8ad56f4c755c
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
              - sleep 3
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
    ttlSecondsAfterFinished: 86400
  status:
    activeTime:
      seconds: 10
    agentImage: localhost/muster:2063437874ee
    attempt: 1
    attemptTime: '2026-12-31T12:02:44.867Z'
    completionTime: '2026-12-31T12:02:54.641Z'
    conditions:
    - lastTransitionTime: '2026-12-31T12:02:54.641Z'
      message: chief-0 succeeded.
      reason: Completed
      status: 'False'
      type: Running
    - lastTransitionTime: '2026-12-31T12:02:54.641Z'
      message: 'chief-0 never loaded Muster''s hook: use Python 3.7 or later, without -E or -I, and add to PYTHONPATH instead of replacing it.'
      reason: HookNotLoaded
      status: 'False'
      type: DeviceFilters
    - lastTransitionTime: '2026-12-31T12:02:54.641Z'
      message: chief-0 succeeded.
      reason: Completed
      status: 'True'
      type: Succeeded
    - lastTransitionTime: '2026-12-31T12:02:54.641Z'
      message: chief-0 succeeded.
      reason: Completed
      status: 'True'
      type: Finished
    - lastTransitionTime: '2026-12-31T12:02:55.885Z'
      message: Every pod has ended or gone.
      reason: Released
      status: 'True'
      type: Released
    finishingTime: '2026-12-31T12:02:54.641Z'
    isolatedByDefault: true
    message: chief-0 succeeded.
    observedGeneration: 1
    phase: Succeeded
    ready: 0/2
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
      ps:
        active: 0
        failed: 0
        launchedIndexes: '0'
        ready: 0
        replicas: 1
        succeeded: 0
    selector: muster.dev/job-uid=2cb24eea-f53f-42d1-a3b2-8ad56f4c755c
    startTime: '2026-12-31T12:02:44.867Z'
    templateDigest: 5fa03ad0
    usage:
      seconds: 10
      time: '2026-12-31T12:02:55.885Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: trainer
      muster.dev/agent-port: '21222'
      muster.dev/container: trainer
      muster.dev/hosts: 'true'
      muster.dev/lost-node-timeout: '300'
      muster.dev/orders: '{"version":1,"serial":1,"start":true,"time":1798718570,"timeouts":{"heartbeat":300,"firstStep":1800,"step":600,"exit":300},"addresses":{"chief":"10.244.2.8","ps":"10.244.1.8"},"attempt":1}'
    creationTimestamp: '2026-12-31T12:02:45Z'
    generation: 1
    labels:
      muster.dev/attempt: '1'
      muster.dev/index: '0'
      muster.dev/job: succeeded
      muster.dev/job-uid: 2cb24eea-f53f-42d1-a3b2-8ad56f4c755c
      muster.dev/role: chief
    name: succeeded-chief-0
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: succeeded
      uid: 2cb24eea-f53f-42d1-a3b2-8ad56f4c755c
    resourceVersion: '749'
    uid: 52ecfd94-86e3-46fb-97a9-f72010cc45fd
  spec:
    containers:
    - command:
      - /.muster/agent/muster-agent
      - run
      - --
      - sh
      - -c
      - sleep 3
      env:
      - name: MUSTER_JOB
        value: succeeded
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
        value: succeeded-chief-0.succeeded:2222
      - name: MUSTER_COORDINATOR
        value: succeeded-chief-0.succeeded:2222
      - name: MUSTER_PS_HOSTS
        value: succeeded-ps-0.succeeded:2222
      - name: MUSTER_WORKER_HOSTS
      - name: MUSTER_TF_CLUSTER
        value: '"chief":["succeeded-chief-0.succeeded:2222"],"ps":["succeeded-ps-0.succeeded:2222"]'
      - name: TF_CONFIG
        value: '{"cluster":{$(MUSTER_TF_CLUSTER)},"task":{"index":0,"type":"chief"},"environment":"cloud"}'
      - name: MUSTER_AGENT_SETTINGS
        value: '{"version":1,"holdSeconds":300,"filters":"Auto","terminationPath":"/dev/termination-log","terminationBytes":4096,"port":21222,"shutdown":{"duty":"Save","timeoutSeconds":28,"exitCode":null,"ranks":null,"betweenSteps":true},"launch":"AsWritten","usesUserSite":true,"service":"succeeded","inPlace":{"attempt":1,"waitSeconds":8,"standbySeconds":300,"trialSeconds":60,"scratch":["/"],"sharedMemory":"/dev/shm","ownsSharedMemory":true}}'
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
        name: kube-api-access-8l7gg
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: succeeded-chief-0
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
        value: succeeded-chief-0.succeeded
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
        name: kube-api-access-8l7gg
        readOnly: true
    nodeName: node-2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    subdomain: succeeded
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
    - name: kube-api-access-8l7gg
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
      reason: PodCompleted
      status: 'True'
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:54Z'
      observedGeneration: 1
      reason: PodCompleted
      status: 'False'
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: '2026-12-31T12:02:54Z'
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
    - containerID: containerd://a7241815cebcdc6a61e47a817fecf3164ccc2a2a29b524a2cbfee2246c516b46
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
          containerID: containerd://a7241815cebcdc6a61e47a817fecf3164ccc2a2a29b524a2cbfee2246c516b46
          exitCode: 0
          finishedAt: '2026-12-31T12:02:53Z'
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
        name: kube-api-access-8l7gg
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.200.0.12
    hostIPs:
    - ip: 10.200.0.12
    initContainerStatuses:
    - containerID: containerd://f7e7c71b6434d3d0ae718402637a4c2c692ac6fd9c3b961e2b7b429dba351014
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
          containerID: containerd://f7e7c71b6434d3d0ae718402637a4c2c692ac6fd9c3b961e2b7b429dba351014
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
        name: kube-api-access-8l7gg
        readOnly: true
        recursiveReadOnly: Disabled
    observedGeneration: 1
    phase: Succeeded
    podIP: 10.244.2.8
    podIPs:
    - ip: 10.244.2.8
    qosClass: BestEffort
    startTime: '2026-12-31T12:02:45Z'
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2026-12-31T12:02:44Z'
    labels:
      muster.dev/job: succeeded
      muster.dev/job-uid: 2cb24eea-f53f-42d1-a3b2-8ad56f4c755c
    name: succeeded
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: succeeded
      uid: 2cb24eea-f53f-42d1-a3b2-8ad56f4c755c
    resourceVersion: '461'
    uid: e102b39a-1920-4b4b-a02c-0700febe9560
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
      muster.dev/job-uid: 2cb24eea-f53f-42d1-a3b2-8ad56f4c755c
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
      muster.dev/job: succeeded
      muster.dev/job-uid: 2cb24eea-f53f-42d1-a3b2-8ad56f4c755c
    name: succeeded-ingress-d50c1ebe
    namespace: vision
    ownerReferences:
    - apiVersion: muster.dev/v1
      blockOwnerDeletion: true
      controller: true
      kind: TrainingJob
      name: succeeded
      uid: 2cb24eea-f53f-42d1-a3b2-8ad56f4c755c
    resourceVersion: '462'
    uid: bc99054c-39e0-46d1-9441-75dcdbc0432b
  spec:
    ingress:
    - from:
      - podSelector:
          matchLabels:
            muster.dev/job-uid: 2cb24eea-f53f-42d1-a3b2-8ad56f4c755c
    - ports:
      - port: 21222
        protocol: TCP
    podSelector:
      matchLabels:
        muster.dev/job-uid: 2cb24eea-f53f-42d1-a3b2-8ad56f4c755c
    policyTypes:
    - Ingress

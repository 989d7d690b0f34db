# A Prometheus rule file. `namespace` and `job` are the scrape's labels, and tell one release from another.
groups:
  - name: muster
    rules:
      - alert: MusterDown
        expr: absent(muster_leader)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No Muster operator is being scraped.
          description: Training goes on, but no job starts, restarts or frees its GPUs. Check the operator's pods and the scrape.

      # A release whose operators have all gone is remembered for an hour. If no release is left, that is MusterDown.
      - alert: MusterHasNoLeader
        expr: |
          group by (namespace, job) (last_over_time(muster_leader[1h]))
            unless on (namespace, job) muster_leader == 1
            and on () count(muster_leader)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No operator of {{ $labels.job }} leads.
          description: Training goes on, but no job starts, restarts or frees its GPUs. Check the operator's pods and its Lease.

      - alert: MusterNotReady
        expr: muster_ready == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The operator at {{ $labels.instance }} is not ready.
          description: A watch or the Lease is failing. Its /readyz and its log say which, and why.

      - alert: MusterPanicked
        expr: sum by (namespace, job) (increase(muster_panics_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A pass over a job panicked.
          description: This is a bug in Muster. The log names the job, and the other jobs go on.

      - alert: MusterPassesFailing
        expr: sum by (namespace, job, error) (rate(muster_pass_errors_total{error=~"refused|unavailable|not_kept"}[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Passes over a job keep failing ({{ $labels.error }}).
          description: Look for "a pass failed" in the leader's log, which names the job and the cause.

      - alert: MusterApiErrors
        expr: |
          sum by (namespace, job) (rate(muster_api_requests_total{outcome=~"throttled|server_error|timeout|unreachable"}[5m]))
            / sum by (namespace, job) (rate(muster_api_requests_total[5m])) > 0.1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $value | humanizePercentage }} of requests to the API server fail.'
          description: Check the API server, its admission webhooks, and Priority and Fairness.

      - alert: MusterJobsStalled
        expr: max by (job_namespace) (muster_stalled_jobs) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Jobs in {{ $labels.job_namespace }} are stalled.
          description: Run kubectl muster status on each for the diagnosis. With watchdog.action set, such a job restarts or fails by itself.

      - alert: MusterJobsDegraded
        expr: max by (job_namespace, reason) (muster_degraded_jobs) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Jobs in {{ $labels.job_namespace }} are degraded ({{ $labels.reason }}).
          description: They run, and waste their GPUs. Run kubectl muster status on each for the cause and the cure.

      - alert: MusterGoodputLow
        expr: max by (job_namespace) (muster_goodput_percent) < 50
        for: 2h
        labels: {severity: info}
        annotations:
          summary: Jobs in {{ $labels.job_namespace }} have spent {{ $value }}% of their GPU time on steps that were kept.
          description: kubectl get tj -o wide says which jobs, and kubectl muster status where the time went.

      - alert: MusterGpusNotReleased
        expr: group by (job_namespace) (muster_gpus_held{activity=~"ended|stopping"})
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Jobs in {{ $labels.job_namespace }} that are over or stopped still hold GPUs.
          description: The Released condition of each says why. The usual causes are a lost node and a cleanup of None.

      - alert: MusterGpusIdle
        expr: |
          sum by (namespace, job, device) (rate(muster_gpu_seconds_total{activity!="training"}[15m]))
            / sum by (namespace, job, device) (rate(muster_gpu_seconds_total[15m])) > 0.5
        for: 1h
        labels: {severity: info}
        annotations:
          summary: '{{ $value | humanizePercentage }} of the GPU time that jobs hold is not spent training.'
          description: muster_gpus_held says in which namespaces, and what the GPUs are held for.

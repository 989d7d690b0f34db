# For `promtool test rules`. A step is a minute.
rule_files: [alerts.yaml]
tests:
  - name: every operator goes
    interval: 1m
    input_series:
      - {series: 'muster_leader{job="a", instance="1"}', values: 1x10 stale}
      - {series: 'muster_leader{job="a", instance="2"}', values: 0x10 stale}
    alert_rule_test:
      - {alertname: MusterDown, eval_time: 10m}
      - {alertname: MusterHasNoLeader, eval_time: 10m}
      - {alertname: MusterHasNoLeader, eval_time: 20m}
      - alertname: MusterDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No Muster operator is being scraped.
              description: Training goes on, but no job starts, restarts or frees its GPUs. Check the operator's pods and the scrape.

  - name: one release has only standbys, and later another goes, while a third hands over
    interval: 1m
    input_series:
      - {series: 'muster_leader{job="a", instance="1"}', values: 0x10 1x30}
      - {series: 'muster_leader{job="b", instance="2"}', values: 1x15 stale}
      - {series: 'muster_leader{job="c", instance="3"}', values: 1x2 0x40}
      - {series: 'muster_leader{job="c", instance="4"}', values: 0x4 1x40}
    alert_rule_test:
      - alertname: MusterHasNoLeader
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: critical, job: a}
            exp_annotations:
              summary: No operator of a leads.
              description: Training goes on, but no job starts, restarts or frees its GPUs. Check the operator's pods and its Lease.
      - {alertname: MusterHasNoLeader, eval_time: 14m}
      - alertname: MusterHasNoLeader
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: critical, job: b}
            exp_annotations:
              summary: No operator of b leads.
              description: Training goes on, but no job starts, restarts or frees its GPUs. Check the operator's pods and its Lease.
      - {alertname: MusterDown, eval_time: 25m}

  - name: one operator is unready for a moment, and another for good
    interval: 1m
    input_series:
      - {series: 'muster_ready{instance="one"}', values: 0x3 1x20}
      - {series: 'muster_ready{instance="two"}', values: 0x20}
    alert_rule_test:
      - {alertname: MusterNotReady, eval_time: 3m}
      - alertname: MusterNotReady
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: two}
            exp_annotations:
              summary: The operator at two is not ready.
              description: A watch or the Lease is failing. Its /readyz and its log say which, and why.

  - name: one panic
    interval: 1m
    input_series:
      - {series: 'muster_panics_total{job="a"}', values: 0x5 1x40}
    alert_rule_test:
      - {alertname: MusterPanicked, eval_time: 5m}
      - alertname: MusterPanicked
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: warning, job: a}
            exp_annotations:
              summary: A pass over a job panicked.
              description: This is a bug in Muster. The log names the job, and the other jobs go on.
      - {alertname: MusterPanicked, eval_time: 30m}

  - name: stale passes and a short outage are no trouble, but a lasting refusal is
    interval: 1m
    input_series:
      - {series: 'muster_pass_errors_total{error="stale"}', values: 0+50x60}
      - {series: 'muster_pass_errors_total{error="unavailable"}', values: 0+50x4 200x60}
      - {series: 'muster_pass_errors_total{error="refused"}', values: 0x20 2+2x40}
    alert_rule_test:
      - {alertname: MusterPassesFailing, eval_time: 20m}
      - alertname: MusterPassesFailing
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning, error: refused}
            exp_annotations:
              summary: Passes over a job keep failing (refused).
              description: Look for "a pass failed" in the leader's log, which names the job and the cause.

  - name: conflicts and a quota's refusals are not the API server's failure
    interval: 1m
    input_series:
      - {series: 'muster_api_requests_total{outcome="ok"}', values: 0+10x60}
      - {series: 'muster_api_requests_total{outcome="conflict"}', values: 0+10x60}
      - {series: 'muster_api_requests_total{outcome="refused"}', values: 0+10x60}
      - {series: 'muster_api_requests_total{outcome="timeout"}', values: 0+1x20 30+10x40}
    alert_rule_test:
      - {alertname: MusterApiErrors, eval_time: 20m}
      - alertname: MusterApiErrors
        eval_time: 50m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: 25% of requests to the API server fail.
              description: Check the API server, its admission webhooks, and Priority and Fairness.

  - name: a stall outlasts a change of leader, and fires once
    interval: 1m
    input_series:
      - {series: 'muster_stalled_jobs{job_namespace="vision", instance="1"}', values: 1x10 stale}
      - {series: 'muster_stalled_jobs{job_namespace="vision", instance="2"}', values: _x10 1x20}
      - {series: 'muster_stalled_jobs{job_namespace="speech", instance="2"}', values: 0x30}
    alert_rule_test:
      - {alertname: MusterJobsStalled, eval_time: 10m}
      - alertname: MusterJobsStalled
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, job_namespace: vision}
            exp_annotations:
              summary: Jobs in vision are stalled.
              description: Run kubectl muster status on each for the diagnosis. With watchdog.action set, such a job restarts or fails by itself.

  - name: GPUs are held after a verdict, briefly in one namespace and for good in another
    interval: 1m
    input_series:
      - {series: 'muster_gpus_held{job_namespace="speech", activity="training"}', values: 8x30}
      - {series: 'muster_gpus_held{job_namespace="speech", activity="ended"}', values: 8x2 stale}
      - {series: 'muster_gpus_held{job_namespace="vision", activity="ended"}', values: 2x30}
    alert_rule_test:
      - {alertname: MusterGpusNotReleased, eval_time: 2m}
      - alertname: MusterGpusNotReleased
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, job_namespace: vision}
            exp_annotations:
              summary: Jobs in vision that are over or stopped still hold GPUs.
              description: The Released condition of each says why. The usual causes are a lost node and a cleanup of None.

  - name: most GPU time goes on starting, with a standby that counts none
    interval: 1m
    input_series:
      - {series: 'muster_gpu_seconds_total{device="gpu", activity="training", instance="1"}', values: 0+60x200}
      - {series: 'muster_gpu_seconds_total{device="gpu", activity="starting", instance="1"}', values: 0+30x90 2880+180x110}
      - {series: 'muster_gpu_seconds_total{device="gpu", activity="starting", instance="2"}', values: 0x200}
      - {series: 'muster_gpu_seconds_total{device="slice", activity="starting", instance="1"}', values: 0x200}
    alert_rule_test:
      - {alertname: MusterGpusIdle, eval_time: 90m}
      - alertname: MusterGpusIdle
        eval_time: 180m
        exp_alerts:
          - exp_labels: {severity: info, device: gpu}
            exp_annotations:
              summary: 75% of the GPU time that jobs hold is not spent training.
              description: muster_gpus_held says in which namespaces, and what the GPUs are held for.

  - name: a straggler stays in one namespace and passes in another
    interval: 1m
    input_series:
      - {series: 'muster_degraded_jobs{job_namespace="vision", reason="Straggler"}', values: 1x60}
      - {series: 'muster_degraded_jobs{job_namespace="speech", reason="Straggler"}', values: 1x5 stale}
    alert_rule_test:
      - {alertname: MusterJobsDegraded, eval_time: 20m}
      - alertname: MusterJobsDegraded
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning, job_namespace: vision, reason: Straggler}
            exp_annotations:
              summary: Jobs in vision are degraded (Straggler).
              description: They run, and waste their GPUs. Run kubectl muster status on each for the cause and the cure.

  - name: goodput begins low everywhere, and stays so in one namespace
    interval: 1m
    input_series:
      - {series: 'muster_goodput_percent{job_namespace="vision"}', values: 30x150}
      - {series: 'muster_goodput_percent{job_namespace="speech"}', values: 0+2x45 90x105}
    alert_rule_test:
      - {alertname: MusterGoodputLow, eval_time: 60m}
      - alertname: MusterGoodputLow
        eval_time: 130m
        exp_alerts:
          - exp_labels: {severity: info, job_namespace: vision}
            exp_annotations:
              summary: Jobs in vision have spent 30% of their GPU time on steps that were kept.
              description: kubectl get tj -o wide says which jobs, and kubectl muster status where the time went.

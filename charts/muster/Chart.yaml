apiVersion: v2
name: muster
description: A Kubernetes operator for distributed training that frees a job's GPUs when its chief finishes
type: application
version: 0.2.0
appVersion: "0.2.0"
kubeVersion: ">=1.30.0-0"
annotations:
  licenses: Apache-2.0
keywords: [machine-learning, distributed-training, tensorflow, operator]

//! The labels, annotations and finalizer that Muster puts on a job's children.

/// The job's name, or the prefix derived from it.
pub const JOB: &str = "muster.dev/job";
pub const JOB_UID: &str = "muster.dev/job-uid";
pub const ROLE: &str = "muster.dev/role";
pub const INDEX: &str = "muster.dev/index";
pub const ATTEMPT: &str = "muster.dev/attempt";
/// On TensorBoard's objects, in place of all those. Its value is that of [`JOB`].
pub const TENSORBOARD: &str = "muster.dev/tensorboard";

/// On a job: the Kueue LocalQueue that it waits in.
pub const QUEUE: &str = "kueue.x-k8s.io/queue-name";
/// On a job: its Kueue WorkloadPriorityClass.
pub const QUEUE_PRIORITY: &str = "kueue.x-k8s.io/priority-class";

/// On a job: it was restored from a backup, so its status may be written after it is created.
pub const RESTORED: [&str; 2] = ["velero.io/restore-name", "muster.dev/restored"];

/// Annotation: the name of the training container. kubectl picks it for `logs` and `exec` too.
pub const DEFAULT_CONTAINER: &str = "kubectl.kubernetes.io/default-container";
/// Annotation: the name of the training container.
pub const TRAINER: &str = "muster.dev/container";
/// Annotation: Muster stopped this pod, so its exit code means nothing.
pub const STOPPED: &str = "muster.dev/stopped";
/// Annotation: the port on which the pod's agent answers.
pub const AGENT_PORT: &str = "muster.dev/agent-port";
/// Annotation: the pod's agent lists its peers in `/etc/hosts`.
pub const HOSTS: &str = "muster.dev/hosts";
/// Annotations: the whole GPUs, and the slices, that the pod's resource claims ask for.
pub const CLAIMED_GPUS: &str = "muster.dev/claimed-gpus";
pub const CLAIMED_SLICES: &str = "muster.dev/claimed-slices";
/// Annotation: the pod may not be placed on the nodes that its job avoids.
pub const AVOIDS_NODES: &str = "muster.dev/avoids-nodes";
/// Annotation: `failure.lostNodeTimeoutSeconds`, for when the pod outlives its job.
pub const LOST_NODE_TIMEOUT: &str = "muster.dev/lost-node-timeout";

/// Annotation on a job: if it is "true", its pods also get the labels and variables that Kubeflow would give them.
pub const KUBEFLOW: &str = "muster.dev/kubeflow-labels";

/// Annotation on a job: if it is "true", the job is part of a Katib Trial that is not its own owner.
pub const KATIB: &str = "muster.dev/katib-trial";

/// Annotation on a job: if this is the number of its attempt, it saves and goes on in new pods.
pub const RESTART: &str = "muster.dev/restart-attempt";
/// Annotation on a new job: its code is still on its way, so it gets no pods. It is deleted so many
/// seconds after its creation, and the uploader raises the number for as long as it lives.
pub const UPLOAD: &str = "muster.dev/upload-seconds";

/// Annotation: the manifest that `kubectl apply` last sent.
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// Keeps a pod that decides the verdict until its ending is stored.
pub const FINALIZER: &str = "muster.dev/verdict";

/// The selector for every pod of one job.
pub fn selector(job_uid: &str) -> String {
    format!("{JOB_UID}={job_uid}")
}

/// The selector for its workers alone.
pub fn worker_selector(job_uid: &str) -> String {
    format!("{},{ROLE}={}", selector(job_uid), crate::Role::Worker)
}

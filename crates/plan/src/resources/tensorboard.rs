//! TensorBoard's Deployment and Service. It sees the job's files as the job does, and no GPU.

use k8s_openapi::{
    api::core::v1::{Container, PodSpec, Volume, VolumeMount},
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};
use muster_api::{Job, ResolvedRole, TensorBoardSpec, labels};
use serde_json::{Value, json};

use super::{environment::variable, manifest, metadata, strings};
use crate::observed::RelatedKind;

pub(crate) const PORT: u16 = 6006;
/// Annotations that belong to Muster or to a scheduler, by the start of their keys.
const NOT_INHERITED: [&str; 4] = ["muster.dev/", "kueue.x-k8s.io/", "scheduling.", "volcano.sh/"];

pub(crate) fn tensorboard(
    job: &Job,
    spec: &TensorBoardSpec,
    is_ipv6: bool,
) -> [(RelatedKind, Value); 2] {
    // With a replica's labels it would join the job's Service, and repel pods by their anti-affinity.
    let labels = strings([(labels::TENSORBOARD, job.names.prefix())]);
    let metadata =
        ObjectMeta { labels: Some(labels.clone()), ..metadata(job, job.names.tensorboard()) };
    let chief = job.roles.get(&job.chief.role);
    let template = chief.and_then(|it| it.template.metadata.as_ref());
    let mut annotations = template.and_then(|it| it.annotations.clone()).unwrap_or_default();
    annotations.retain(|key, _| !NOT_INHERITED.iter().any(|start| key.starts_with(start)));
    let deployment = json!({
        "replicas": 1,
        "selector": {"matchLabels": labels},
        "template": {
            "metadata": {"labels": labels, "annotations": annotations},
            "spec": chief.and_then(|chief| pod(job, chief, spec, is_ipv6)),
        },
    });
    let service = json!({"selector": labels, "ports": [{"name": "http", "port": PORT}]});
    [(RelatedKind::TensorBoard, deployment), (RelatedKind::TensorBoardService, service)]
        .map(|(kind, spec)| (kind, manifest(kind, metadata.clone(), spec)))
}

fn pod(job: &Job, chief: &ResolvedRole, spec: &TensorBoardSpec, is_ipv6: bool) -> Option<Value> {
    let (theirs, trainer) = parts(chief)?;
    let (volumes, mounts) = storage(job, &spec.log_dir);
    let identity = [
        ("MUSTER_JOB", job.name.clone()),
        ("MUSTER_ROLE", job.chief.role.to_string()),
        ("MUSTER_INDEX", "0".to_owned()),
    ];
    // CUDA images ask for every GPU of the node, whatever the pod was given.
    let no_gpu = [("NVIDIA_VISIBLE_DEVICES", "void"), ("CUDA_VISIBLE_DEVICES", "")];
    let mut variables: Vec<_> = identity.map(|(name, value)| variable(name, value)).into();
    variables.extend(trainer.env.iter().flatten().cloned());
    variables.retain(|it| no_gpu.iter().all(|(name, _)| it.name != *name));
    variables.extend(no_gpu.map(|(name, value)| variable(name, value.to_owned())));
    let mut security = trainer.security_context.clone();
    security.iter_mut().for_each(|it| it.privileged = None);
    // Other node labels would keep a GPU node alive after the job has ended.
    let mut nodes = theirs.node_selector.clone().unwrap_or_default();
    nodes.retain(|key, _| matches!(key.as_str(), "kubernetes.io/arch" | "kubernetes.io/os"));
    let host = if is_ipv6 { "--host=::" } else { "--host=0.0.0.0" };
    let container = json!({
        // The user's variables and volumes may refer to it by name.
        "name": trainer.name,
        "image": spec.image.as_ref().or(trainer.image.as_ref()),
        "imagePullPolicy": trainer.image_pull_policy.as_ref().filter(|_| spec.image.is_none()),
        "command": ["tensorboard"],
        "args": [format!("--logdir={}", spec.log_dir), host, format!("--port={PORT}")],
        "workingDir": trainer.working_dir,
        "env": variables,
        "envFrom": trainer.env_from,
        "ports": [{"name": "http", "containerPort": PORT}],
        "readinessProbe": {"tcpSocket": {"port": PORT}, "periodSeconds": 5},
        "resources": spec.resources.as_ref().map_or_else(|| default_resources(trainer), |it| json!(it)),
        "securityContext": security,
        "volumeMounts": mounts,
    });
    Some(json!({
        "containers": [container],
        "volumes": volumes,
        "nodeSelector": nodes,
        "serviceAccountName": theirs.service_account_name,
        "automountServiceAccountToken": theirs.automount_service_account_token,
        "imagePullSecrets": theirs.image_pull_secrets,
        "securityContext": theirs.security_context,
        "terminationGracePeriodSeconds": 1,
    }))
}

/// A quota may demand any amount that the trainer states.
fn default_resources(trainer: &Container) -> Value {
    let theirs = json!(trainer.resources);
    let amounts = |section, cpu, memory| {
        let stated = |name| theirs.pointer(&format!("/{section}/{name}"));
        json!({"cpu": stated("cpu").and(Some(cpu)), "memory": stated("memory").and(Some(memory))})
    };
    json!({"requests": amounts("requests", "100m", "512Mi"), "limits": amounts("limits", "1", "2Gi")})
}

/// A claim may attach to one node at a time, so TensorBoard takes none that it can do without.
fn is_idle_claim(volume: &Volume, mount: &VolumeMount, log_dir: &str) -> bool {
    let (mount, has_variable) = (mount.mount_path.trim_end_matches('/'), log_dir.contains("$("));
    let is_elsewhere = log_dir.contains("://")
        || log_dir.starts_with('/')
            && !has_variable
            && !log_dir.starts_with(mount)
            && !mount.starts_with(log_dir);
    volume.persistent_volume_claim.is_some() && is_elsewhere
}

/// What every role's training container mounts. Where roles differ, the chief wins.
fn storage<'a>(job: &'a Job, log_dir: &str) -> (Vec<&'a Volume>, Vec<&'a VolumeMount>) {
    let (mut volumes, mut mounts) = (Vec::<&Volume>::new(), Vec::<&VolumeMount>::new());
    let roles = job.roles.get(&job.chief.role).into_iter().chain(job.roles.values());
    for (pod, trainer) in roles.filter_map(parts) {
        for mount in trainer.volume_mounts.iter().flatten() {
            let volume = pod.volumes.iter().flatten().find(|it| it.name == mount.name);
            let is_free = mounts.iter().all(|it| it.mount_path != mount.mount_path);
            let volume = volume.filter(|it| is_free && !is_idle_claim(it, mount, log_dir));
            let Some(volume) = volume else { continue };
            match volumes.iter().find(|it| it.name == volume.name) {
                None => volumes.push(volume),
                Some(&namesake) if namesake != volume => continue,
                Some(_) => {}
            }
            mounts.push(mount);
        }
    }
    (volumes, mounts)
}

fn parts(role: &ResolvedRole) -> Option<(&PodSpec, &Container)> {
    role.template.spec.as_ref().zip(role.training_container())
}

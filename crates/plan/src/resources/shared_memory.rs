//! `/dev/shm`, through which a loader's workers pass batches. A container runtime gives it 64 MiB.

use std::path::Path;

use k8s_openapi::{
    api::core::v1::{Container, EmptyDirVolumeSource, PodSpec, Volume, VolumeMount},
    apimachinery::pkg::api::resource::Quantity,
};

use super::Blueprint;

pub(super) const VOLUME: &str = "muster-shm";
pub(super) const PATH: &str = "/dev/shm";
/// For a pod with no memory limit.
const DEFAULT_SIZE: &str = "16Gi";

impl Blueprint {
    /// Every container mounts it, since without the volume they would share the pod's.
    pub(super) fn add_shared_memory(&self, pod: &mut PodSpec, trainer: &str) {
        let wanted = &self.job.shared_memory;
        let is_provided = pod.host_ipc == Some(true) || containers(pod).any(|it| mounts_it(it));
        if is_provided || wanted.enabled == Some(false) {
            return;
        }
        let trainer = pod.containers.iter().find(|it| it.name == trainer);
        let limit = [trainer.and_then(|it| it.resources.as_ref()), pod.resources.as_ref()]
            .into_iter()
            .find_map(|resources| resources?.limits.as_ref()?.get("memory").cloned());
        let size = wanted.size.clone().map(Quantity).or(limit);
        let memory = EmptyDirVolumeSource {
            medium: Some("Memory".to_owned()),
            size_limit: Some(size.unwrap_or_else(|| Quantity(DEFAULT_SIZE.to_owned()))),
            ..Default::default()
        };
        let volume =
            Volume { name: VOLUME.to_owned(), empty_dir: Some(memory), ..Volume::default() };
        pod.volumes.get_or_insert_default().push(volume);
        for container in containers(pod) {
            let (name, mount_path) = (VOLUME.to_owned(), PATH.to_owned());
            let mount = VolumeMount { name, mount_path, ..VolumeMount::default() };
            container.volume_mounts.get_or_insert_default().push(mount);
        }
    }
}

/// Whether nothing outside the pod shares it.
pub(super) fn is_the_pods_own(pod: &PodSpec, trainer: &Container) -> bool {
    let mut mounts = trainer.volume_mounts.iter().flatten().filter(|it| covers_it(it));
    let is_empty_dir =
        |name| pod.volumes.iter().flatten().any(|it| it.name == name && it.empty_dir.is_some());
    pod.host_ipc != Some(true) && mounts.all(|it| is_empty_dir(it.name.as_str()))
}

fn containers(pod: &mut PodSpec) -> impl Iterator<Item = &mut Container> {
    pod.containers.iter_mut().chain(pod.init_containers.iter_mut().flatten())
}

fn mounts_it(container: &Container) -> bool {
    container.volume_mounts.iter().flatten().any(covers_it)
}

fn covers_it(mount: &VolumeMount) -> bool {
    [PATH, "/dev"].iter().any(|it| Path::new(&mount.mount_path) == Path::new(it))
}

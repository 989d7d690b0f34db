//! Gives a pod the job's folder of code. The kubelet fetches it, so the operator never reads it.

use k8s_openapi::api::core::v1::{
    Container, KeyToPath, ProjectedVolumeSource, SecretProjection, Volume, VolumeProjection,
};
use muster_api::CodeSpec;
use muster_protocol::{Code, layout};

use super::mount;

const ARCHIVE: &str = "muster-archive";
const FOLDER: &str = "muster-code";

/// The agent unpacks it, and not the installer, so that the files are the program's user's.
pub(super) fn add(code: &CodeSpec, trainer: &mut Container, volumes: &mut Vec<Volume>) -> Code {
    let source = |name: String| {
        let item =
            KeyToPath { key: CodeSpec::KEY.to_owned(), path: name.clone(), ..Default::default() };
        let secret = SecretProjection { name, items: Some(vec![item]), optional: None };
        VolumeProjection { secret: Some(secret), ..VolumeProjection::default() }
    };
    let sources = Some(code.part_names().map(source).collect());
    let projected = Some(ProjectedVolumeSource { sources, ..Default::default() });
    volumes.extend([
        Volume { name: ARCHIVE.to_owned(), projected, ..Volume::default() },
        Volume {
            name: FOLDER.to_owned(),
            empty_dir: Some(Default::default()),
            ..Volume::default()
        },
    ]);
    let mounts = [(ARCHIVE, layout::CODE_ARCHIVE), (FOLDER, layout::CODE)].map(mount);
    trainer.volume_mounts.get_or_insert_default().extend(mounts);
    trainer.working_dir = Some(layout::CODE.to_owned());
    Code {
        parts: code.part_names().map(|name| format!("{}/{name}", layout::CODE_ARCHIVE)).collect(),
        directory: layout::CODE.to_owned(),
    }
}

//! The images that scenarios run. Training programs are not in them: those come by ConfigMap.

use std::env;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::json;

use super::{Image, Layer};
use crate::python::Environment;
use crate::tools;

/// Where a container finds the Python environments.
pub(crate) const PYTHON_ROOT: &str = "/opt/python";

/// The newest TensorFlow behind a shell script, with a `PYTHONPATH` and `sitecustomize` of its own.
const ENTRYPOINT_IMAGE: &str = "muster.test/tensorflow:entrypoint";

const PROGRAMS: &str = "sh bash cat chmod cp cut date dirname echo env false getent grep head \
                        hostname id ln ls mkdir mkfifo mv printenv rm sed seq sleep tail test \
                        touch tr true uname wc";

/// What Python and manylinux wheels expect of the system. Not every glibc has them all.
const LIBRARIES: &str = "libdl.so.2 libgcc_s.so.1 libm.so.6 libnss_dns.so.2 libnss_files.so.2 \
                         libpthread.so.0 libresolv.so.2 librt.so.1 libstdc++.so.6 libutil.so.1";

/// How a Python environment reaches a container.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Delivery {
    InImage,
    /// The container runtime mounts [`PYTHON_ROOT`], which spares each node gigabytes of imports.
    FromNode,
}

/// The images made from one environment, with their names.
pub(crate) fn images(
    environment: Environment,
    delivery: Delivery,
) -> Result<Vec<(&'static str, Image)>> {
    let source = environment.ensure()?;
    let prefix = format!("{PYTHON_ROOT}/{}", environment.name());
    let mut python = link_to_python(&source, &prefix);
    match delivery {
        Delivery::InImage => python.tree(&prefix, source),
        Delivery::FromNode => python.directory(PYTHON_ROOT, 0o755),
    }
    let mut layers = vec![system()?, python];
    let mut variables = vec![format!("PATH={prefix}/bin:/bin"), "NO_GCE_CHECK=true".to_owned()];
    // Old builds of numpy need these on some processors, and the pods run on this machine's.
    let tuning = ["OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"].into_iter();
    variables.extend(tuning.filter_map(|name| Some(format!("{name}={}", env::var(name).ok()?))));
    let plain = Image::new(&layers, &json!({"Env": variables, "Cmd": ["python"]}))?;
    let mut images = vec![(environment.image(), plain)];

    if environment == Environment::TfLatest {
        layers.push(entrypoint());
        variables.push("PYTHONPATH=/opt/site".to_owned());
        let settings = json!({"Env": variables, "Entrypoint": ["/entrypoint.sh"]});
        images.push((ENTRYPOINT_IMAGE, Image::new(&layers, &settings)?));
    }
    Ok(images)
}

/// Scripts such as torchrun name their interpreter by where it was installed.
fn link_to_python(installed: &Path, prefix: &str) -> Layer {
    let mut layer = Layer::default();
    // The cache may be under it, and a parent that is only implied is root's alone to write.
    layer.directory("/tmp", 0o1777);
    layer.link(installed, prefix);
    layer
}

/// The image that holds a pod's namespaces open.
pub(crate) fn pause() -> Result<Image> {
    Image::new(&[system()?], &json!({"Entrypoint": ["/bin/sleep", "infinity"], "User": "65535"}))
}

/// A shell and a C library, taken from this machine so that nothing is downloaded.
fn system() -> Result<Layer> {
    let mut layer = Layer::default();
    let mut libraries = Vec::new();
    for name in PROGRAMS.split_whitespace() {
        let program = tools::find_in("/usr/bin:/bin", name)
            .with_context(|| format!("/usr/bin/{name} is missing, and test images need it"))?;
        libraries.extend(layer.libraries_of(&program)?);
        layer.copy(format!("/bin/{name}"), program, 0o755);
    }
    let libc = libraries.iter().find(|path| path.ends_with("libc.so.6"));
    let libc = libc.context("test images can be built only on a system with glibc")?;
    for library in LIBRARIES.split_whitespace().map(|name| libc.with_file_name(name)) {
        if library.exists() {
            layer.copy(&library, &library, 0o755);
        }
    }
    layer.link("/usr/bin", "../bin");
    layer.directory("/tmp", 0o1777);
    layer.directory("/root", 0o700);
    layer.text("/etc/passwd", "root:x:0:0::/root:/bin/sh\n", 0o644);
    layer.text("/etc/group", "root:x:0:\n", 0o644);
    layer.text("/etc/nsswitch.conf", "hosts: files dns\n", 0o644);
    Ok(layer)
}

fn entrypoint() -> Layer {
    let script = include_str!("../../providers/entrypoint-image/entrypoint.sh");
    let module = include_str!("../../providers/entrypoint-image/image_module.py");
    let hook = include_str!("../../providers/entrypoint-image/sitecustomize.py");
    let mut layer = Layer::default();
    layer.text("/entrypoint.sh", script, 0o755);
    layer.text("/opt/site/image_module.py", module, 0o644);
    layer.text("/opt/site/sitecustomize.py", hook, 0o644);
    layer
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cache_under_tmp_leaves_that_open_to_every_user() -> Result<()> {
        let file = tempfile::NamedTempFile::new()?;
        link_to_python(Path::new("/tmp/cache/python"), "/opt/python").write(file.as_file())?;
        let mut archive = tar::Archive::new(file.reopen()?);
        let first = archive.entries()?.next().context("the layer is empty")??;
        assert_eq!((&*first.path()?, first.header().mode()?), (Path::new("tmp"), 0o1777));
        Ok(())
    }
}

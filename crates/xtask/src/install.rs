//! Putting Muster and the training images on the test cluster.

use std::path::Path;

use anyhow::Result;
use muster_e2e::image::Image;
use muster_e2e::process::{Run, step};
use muster_e2e::python::Environment;
use muster_e2e::{Cluster, Lifetime, cache, tools};

pub const CHART: &str = "charts/muster";
pub const RELEASE: &str = "muster";
pub const NAMESPACE: &str = "muster-system";
const REPOSITORY: &str = "localhost/muster";

/// Does `work` on the kept cluster, or else on one that is made and removed for it.
pub fn with_muster(
    image: &Image,
    environments: &[Environment],
    work: impl FnOnce(&Cluster) -> Result<()>,
) -> Result<()> {
    let cluster = Cluster::ensure(Lifetime::ThisRun)?;
    load(&cluster, image, environments)?;
    install(&cluster, image)?;
    work(&cluster).inspect_err(|_| point_to_logs(&cluster))
}

/// Loads the training images, and Muster's under the name that the chart has by default.
pub fn load(cluster: &Cluster, muster: &Image, environments: &[Environment]) -> Result<()> {
    let _lock = cache::lock("install")?;
    environments.iter().try_for_each(|environment| cluster.load_environment(*environment))?;
    cluster.load(&format!("{REPOSITORY}:{}", env!("CARGO_PKG_VERSION")), muster)
}

fn point_to_logs(cluster: &Cluster) {
    eprintln!("the cluster's logs are in {}", cluster.save_logs().display());
}

/// Or upgrades it.
pub fn install(cluster: &Cluster, image: &Image) -> Result<()> {
    let _lock = cache::lock("install")?;
    // With a tag made from the content, the operator restarts exactly when it has changed.
    let tag: String = image.id().chars().take(12).collect();
    cluster.load(&format!("{REPOSITORY}:{tag}"), image)?;
    step("installing Muster with Helm", || {
        let kubectl = |arguments: &[&str]| {
            cluster
                .kubectl()
                .args(arguments)
                .args(["--namespace", NAMESPACE, "--timeout=2m"])
                .read()
        };
        // Helm refuses to go on from a revision that Ctrl-C cut short.
        let unfinished = "--selector=owner=helm,status in (pending-install,pending-upgrade)";
        kubectl(&["delete", "secret", unfinished])?;

        let mut helm = cluster.helm();
        helm.args(["upgrade", "--install", RELEASE]).arg(crate::root().join(CHART));
        helm.args(["--namespace", NAMESPACE, "--create-namespace", "--reset-values"]);
        helm.arg(format!("--set-string=image.repository={REPOSITORY},image.tag={tag}"));
        helm.arg("--set=kubeflow.enabled=true,kubeflow.kinds={TFJob,PyTorchJob,JAXJob,XGBoostJob}");
        helm.arg("--set=unhealthyNodes.labels={muster.test/unhealthy}");
        helm.arg("--set-string=image.pullPolicy=Never").read()?;
        // The operator is ready only once it has listed jobs, so this waits for the CRD too.
        kubectl(&["rollout", "status", "deployment", RELEASE]).map(drop)
    })
    .inspect_err(|_| point_to_logs(cluster))
}

/// Prints what a shell needs to use the cluster, fit for `eval`.
pub fn print_exports(cluster: &Cluster) -> Result<()> {
    println!("export KUBECONFIG={}", quoted(cluster.kubeconfig()));
    for program in [tools::KUBECTL.path()?, tools::HELM.path()?] {
        println!("export PATH={}:\"$PATH\"", quoted(program.parent().unwrap_or(&program)));
    }
    Ok(())
}

fn quoted(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_a_quoted_path_as_it_is() -> Result<()> {
        let path = "/it's a $HOME/`id`";
        let script = format!("printf %s {}", quoted(Path::new(path)));
        assert_eq!(std::process::Command::new("sh").args(["-c", &script]).read()?, path);
        Ok(())
    }
}

//! Which resources are GPUs. Other makers' accelerators count as such.

use std::ops::AddAssign;

use super::Requests;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gpus {
    pub whole: u32,
    /// MIG slices and time slices, whatever their size.
    pub slices: u32,
}

impl Gpus {
    pub(crate) fn among(requests: &Requests) -> Self {
        Self { whole: requests.count(is_whole), slices: requests.count(is_slice) }
    }

    /// So many devices of a DeviceClass. Drivers go by names such as `gpu.nvidia.com`, and a class
    /// that selects no driver is taken to be named after its own.
    pub(crate) fn of_class(name: &str, selectors: &str, count: u32) -> Self {
        let bare = selectors.replace("\\n", "").replace([' ', '\'', '"', '\\'], "");
        let wanted = bare.replace("!=mig", "").replace("mig!=", "");
        if words(&wanted).chain([name]).any(|it| it == "mig" || it.starts_with("mig.")) {
            return Self { whole: 0, slices: count };
        }
        let drivers = if bare.contains("device.driver") { &bare } else { name };
        let is_gpu = words(drivers)
            .any(|word| ["gpu.", "neuron.", "gaudi."].iter().any(|it| word.starts_with(it)));
        Self { whole: if is_gpu { count } else { 0 }, slices: 0 }
    }

    pub(crate) fn any(self) -> bool {
        self != Self::default()
    }
}

impl AddAssign for Gpus {
    fn add_assign(&mut self, more: Self) {
        self.whole = self.whole.saturating_add(more.whole);
        self.slices = self.slices.saturating_add(more.slices);
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_ascii_alphanumeric() && !".-".contains(it))
}

fn is_whole(resource: &str) -> bool {
    resource.ends_with("/gpu")
        || resource.starts_with("aws.amazon.com/neuron")
        || matches!(resource, "gpu.intel.com/i915" | "gpu.intel.com/xe" | "habana.ai/gaudi")
        || as_class(resource).whole > 0
}

fn is_slice(resource: &str) -> bool {
    resource.starts_with("nvidia.com/mig-")
        || resource == "nvidia.com/gpu.shared"
        || as_class(resource).slices > 0
}

/// Any DeviceClass can be asked for as a resource, with no claim.
fn as_class(resource: &str) -> Gpus {
    let class = resource.strip_prefix("deviceclass.resource.kubernetes.io/");
    class.map(|name| Gpus::of_class(name, "", 1)).unwrap_or_default()
}

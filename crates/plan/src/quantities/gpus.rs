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
    /// has its driver's name or selects by it.
    pub(crate) fn of_class(name: &str, selectors: &str, count: u32) -> Self {
        let is_part_of_name = |it: char| it.is_ascii_alphanumeric() || ".-".contains(it);
        let words = || selectors.split(|it| !is_part_of_name(it)).chain([name]);
        let has =
            |starts: &[&str]| words().any(|it| starts.iter().any(|start| it.starts_with(start)));
        if has(&["mig."]) || words().any(|it| it == "mig") {
            return Self { whole: 0, slices: count };
        }
        Self { whole: if has(&["gpu.", "neuron.", "gaudi."]) { count } else { 0 }, slices: 0 }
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

fn is_whole(resource: &str) -> bool {
    resource.ends_with("/gpu")
        || resource.starts_with("aws.amazon.com/neuron")
        || matches!(resource, "gpu.intel.com/i915" | "gpu.intel.com/xe" | "habana.ai/gaudi")
}

fn is_slice(resource: &str) -> bool {
    resource.starts_with("nvidia.com/mig-") || resource == "nvidia.com/gpu.shared"
}

//! Which resources are GPUs.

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
    resource.ends_with("/gpu") || matches!(resource, "gpu.intel.com/i915" | "gpu.intel.com/xe")
}

fn is_slice(resource: &str) -> bool {
    resource.starts_with("nvidia.com/mig-") || resource == "nvidia.com/gpu.shared"
}

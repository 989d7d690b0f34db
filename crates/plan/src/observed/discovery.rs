//! The job's Services, ConfigMaps and policies that are known to exist.

use super::{Observed, RelatedKind};

#[derive(Clone, Debug)]
pub(crate) struct DiscoveryEntry {
    pub kind: RelatedKind,
    pub uid: String,
}

impl Observed {
    pub fn apply_discovery_object(&mut self, kind: RelatedKind, name: &str, uid: &str) {
        self.discovery.insert(name.to_owned(), DiscoveryEntry { kind, uid: uid.to_owned() });
    }

    /// It may have been made again since.
    pub fn delete_discovery_object(&mut self, name: &str, uid: &str) {
        if self.discovery.get(name).is_some_and(|it| it.uid == uid) {
            self.discovery.remove(name);
        }
    }

    /// Takes in a list of all that exist of one kind.
    pub fn retain_discovery_objects(&mut self, kind: RelatedKind, exists: impl Fn(&str) -> bool) {
        self.discovery.retain(|_, it| it.kind != kind || exists(&it.uid));
    }
}

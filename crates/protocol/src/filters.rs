use serde::{Deserialize, Serialize};

/// What became of device filters in one program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Filters {
    /// At least one session got Muster's filters.
    Applied,
    /// The script set filters of its own, and they were kept.
    UsersOwn,
    /// The hook loaded, and no session called for filters.
    NotNeeded,
    /// The hook never loaded: not Python, too old a Python, `python -E` or `-I`.
    HookNotLoaded,
    /// The hook loaded, but this TensorFlow lacks a name that it patches.
    Unsupported,
    #[default]
    #[serde(other)]
    Unknown,
}

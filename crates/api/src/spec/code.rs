//! A folder of code, which Secrets hold.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CodeSpec {
    /// The start of the SHA-256 digest of the folder's archive.
    #[schemars(length(max = 32), regex(pattern = "^[0-9a-f]{32}$"))]
    pub digest: String,
    /// How many Secrets hold the archive.
    #[schemars(range(min = 1, max = CodeSpec::MAX_PARTS))]
    pub parts: u32,
}

impl CodeSpec {
    pub const MAX_PARTS: u32 = 10;
    /// The one key of each part.
    pub const KEY: &str = "archive";

    /// The Secret that owns the parts, and that jobs own.
    pub fn head(&self) -> String {
        format!("muster-code-{}", self.digest)
    }

    pub fn part_names(&self) -> impl Iterator<Item = String> {
        (0..self.parts.min(Self::MAX_PARTS)).map(|index| format!("{}-{index}", self.head()))
    }
}

//! The `TrainingJob` resource. No I/O.
//!
//! ```text
//! TrainingJob ── as the user wrote it; `crd()` tells the API server what to refuse
//!      │ Stored::read
//!      ▼
//!     Job ────── defaults filled in, templates merged, names derived
//! ```

#![forbid(unsafe_code)]

mod condition;
mod crd;
mod indexes;
mod job;
pub mod labels;
pub mod name_rules;
mod names;
mod nulls;
mod role;
mod spec;
mod status;
mod stored;
mod template;

pub use condition::{Condition, ConditionKind, Truth};
pub use crd::{Violation, conform, crd, crd_yaml, job_schema};
pub use indexes::Indexes;
pub use job::{
    FailurePolicy, Invalid, Job, MAX_REPLICAS, ResolvedRole, ShutdownPolicy, WatchdogPolicy,
    is_katib_trial,
};
pub use names::{Names, digest};
pub use nulls::drop_nulls;
pub use role::{Replica, Role};
pub use spec::*;
pub use status::*;
pub use stored::{Stored, Version};
pub use template::Template;

//! What Kueue and gang schedulers allow, and what they must be told.

pub(crate) mod gang;
pub(crate) mod kueue;

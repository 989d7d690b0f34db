//! What people read. Data goes in and text comes out: nothing here does I/O or reads a clock.

mod format;
pub mod goodput;
mod job;
#[cfg(test)]
pub mod samples;
pub mod table;
pub mod text;
pub mod words;

pub use self::{
    format::{Format, list, reference, without_managed_fields},
    job::{JobView, stall},
};
pub use crate::terminal::{Canvas, Tone};

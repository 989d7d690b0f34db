//! Real parts to test Muster against. Nothing here imitates Kubernetes or a training framework.
//!
//! ```text
//! python::Environment   a training framework, as plain processes
//! ControlPlane          etcd and an API server on loopback
//! Cluster               nodes that run pods, from one of two providers
//!   ├─ local            Linux namespaces on this machine; needs root
//!   └─ kind             needs Docker
//! ```
//!
//! The crate is synchronous, and drives kubectl and Helm as a user does. What it needs is installed
//! into the [`cache`] on first use.

pub mod cache;
mod cluster;
mod components;
mod control_plane;
pub mod example;
pub mod image;
mod kind;
mod local;
pub mod manual;
mod places;
pub mod process;
mod process_id;
pub mod python;
pub mod tools;
pub mod tunnel;
pub mod wait;

pub use cluster::{Cluster, GPUS_PER_NODE, Lifetime};
pub use control_plane::ControlPlane;

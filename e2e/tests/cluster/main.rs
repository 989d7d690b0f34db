//! Muster's promises, on real pods. The operator is installed by Helm and runs under its own RBAC.
//!
//! Replicas are shell scripts unless the framework is the point.

#![cfg(test)]

mod addresses;
mod admission;
mod cleanup;
mod ending;
mod estimator;
mod examples;
mod false_alarms;
mod filters;
mod frameworks;
mod goodput;
mod half_started;
mod harness;
mod images;
mod install;
mod kubeflow;
mod plugin;
mod pytorch;
mod quick_start;
mod recovery;
mod release;
mod restarts;
mod resume;
mod saving;
mod shutdown;
mod start;
mod tensorboard;
mod upgrade;
mod verdict;
mod watchdog;

//! Stories of jobs, told against an in-memory cluster with a clock that the test moves.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, clippy::panic, reason = "test code")]

mod addresses;
mod bad_nodes;
mod bad_specs;
mod children;
mod cleanup;
mod clocks;
mod completion;
mod degraded;
mod devices;
mod failures;
mod frameworks;
mod gangs;
mod goodput;
mod half_started;
mod hangs;
mod in_place;
mod iterating;
mod limits;
mod lost_nodes;
mod metrics;
mod neighbours;
mod network;
mod priorities;
mod progress;
mod queues;
mod ranks;
mod rejections;
mod released;
mod restarts;
mod restored;
mod saves;
mod shutdown;
mod sidecars;
mod simulation;
mod slow_starts;
mod starting;
mod status;
mod surroundings;
mod tensorboard;
mod watch_events;
mod watchdog;
mod world;

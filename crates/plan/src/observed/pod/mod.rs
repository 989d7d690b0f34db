//! A pod, trimmed to what decisions read.

mod reader;
mod trimmed;

use std::net::{IpAddr, SocketAddr};

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::{Container, Pod};
use muster_api::{Job, Replica, Role, Version, labels};
use muster_protocol::{ExitReport, Orders};

pub(super) use self::reader::PodReader;
pub use self::trimmed::TrimmedPod;
use super::{LastHeartbeat, Termination, blocker::Blocker, sidecar::FailedSidecar};
use crate::quantities::Gpus;

/// How long past the grace period a healthy kubelet may take to say that it is done.
const REMOVAL_SLACK: SignedDuration = SignedDuration::from_secs(10);

#[derive(Clone, Debug, PartialEq)]
pub struct PodView {
    pub name: String,
    pub uid: String,
    pub(crate) version: Version,
    pub replica: Replica,
    pub attempt: u32,
    pub node: Option<String>,
    pub(crate) ip: Option<IpAddr>,
    pub agent_port: Option<u16>,
    pub(crate) gpus: Gpus,
    /// When the scheduler gave it a node, by the API server's clock.
    pub(super) bound: Option<Timestamp>,
    /// When its node took it on.
    pub(crate) admitted: Option<Timestamp>,
    pub program: Program,
    /// Its init containers are done, and its kubelet has yet to report the training container.
    pub(super) is_about_to_run: bool,
    /// The program has ended, and the agent keeps the container for another attempt.
    pub is_standing_by: bool,
    pub(crate) blocker: Option<Blocker>,
    /// Known as soon as it is certain to come: the program of an evicted pod may still be running.
    pub termination: Option<Termination>,
    pub report: Option<Box<ExitReport>>,
    /// When the training container ended.
    pub(crate) exited: Option<Timestamp>,
    /// The training container has ended and been removed, with its log.
    pub lost_its_log: bool,
    pub(crate) ready: bool,
    /// Its volumes are mounted and its network is up.
    pub(crate) has_sandbox: bool,
    pub(crate) lost_node_timeout: Option<SignedDuration>,
    /// Every container has ended for good, so the pod holds no resources.
    pub terminal: bool,
    pub(crate) node_is_silent: bool,
    /// It is unready for another reason, so the loss of its node would not show.
    pub(crate) hides_node_loss: bool,
    /// Its program is held in the init container, before the image is pulled.
    pub(crate) is_held_early: bool,
    pub(crate) has_hosts: bool,
    pub(crate) avoids_nodes: bool,
    pub(crate) has_live_sidecar: bool,
    /// A plain one, which nothing starts again.
    pub(crate) has_ended_sidecar: bool,
    pub(crate) failed_sidecar: Option<FailedSidecar>,
    pub(crate) stopped: bool,
    pub(crate) deletion: Option<Deletion>,
    pub(crate) has_finalizer: bool,
    pub(crate) has_other_finalizer: bool,
    pub(crate) orders: Orders,
}

/// The state of the training container, or of the program in one that stands by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    NotStarted,
    Running,
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deletion {
    /// When the grace period runs out.
    pub due: Timestamp,
    /// The API server no longer waits for the kubelet.
    pub forced: bool,
}

impl PodView {
    /// `None` for a pod that Muster didn't make, such as a copy with the same labels.
    pub fn of(pod: &Pod) -> Option<Self> {
        let metadata = &pod.metadata;
        let label = |key| metadata.labels.as_ref()?.get(key);
        let replica =
            Role::from_name(label(labels::ROLE)?)?.at(label(labels::INDEX)?.parse().ok()?);
        let name = format!("{}-{replica}", label(labels::JOB)?);
        if metadata.name.as_ref() != Some(&name) {
            return None;
        }
        let reader = PodReader(pod);
        let finalizers = metadata.finalizers.as_deref().unwrap_or_default();
        Some(Self {
            name,
            uid: metadata.uid.clone()?,
            version: Version::of(metadata),
            replica,
            attempt: reader.attempt()?,
            node: pod.spec.as_ref().and_then(|spec| spec.node_name.clone()),
            ip: reader.status().and_then(|status| status.pod_ip.as_ref()?.parse().ok()),
            agent_port: reader.annotation(labels::AGENT_PORT).and_then(|it| it.parse().ok()),
            gpus: reader.gpus(),
            bound: (reader.condition("PodScheduled"))
                .and_then(|it| Some(it.last_transition_time.as_ref()?.0)),
            admitted: reader.status().and_then(|status| Some(status.start_time.as_ref()?.0)),
            program: reader.program(),
            is_about_to_run: reader.is_about_to_run(),
            is_standing_by: false,
            blocker: Blocker::of(reader),
            termination: Termination::of(reader),
            report: reader.termination_message().0.map(Box::new),
            exited: (reader.trainer_state())
                .and_then(|it| Some(it.terminated.as_ref()?.finished_at.as_ref()?.0)),
            lost_its_log: (reader.trainer_state().and_then(|it| it.terminated.as_ref()))
                .is_some_and(|exit| exit.container_id.is_none()),
            ready: reader.condition("Ready").is_some_and(|ready| ready.status == "True"),
            has_sandbox: reader
                .condition("PodReadyToStartContainers")
                .is_none_or(|it| it.status != "False"),
            lost_node_timeout: (reader.annotation(labels::LOST_NODE_TIMEOUT))
                .and_then(|seconds| seconds.parse::<u32>().ok())
                .map(|seconds| SignedDuration::from_secs(seconds.into())),
            terminal: reader.is_terminal(),
            node_is_silent: reader.node_is_silent(),
            hides_node_loss: reader.hides_node_loss(),
            is_held_early: reader.trainer().is_some_and(has_fatal_probe),
            has_hosts: reader.annotation(labels::HOSTS).is_some(),
            avoids_nodes: reader.annotation(labels::AVOIDS_NODES).is_some(),
            has_live_sidecar: reader.has_live_sidecar(),
            has_ended_sidecar: reader.has_ended_sidecar(),
            failed_sidecar: FailedSidecar::of(reader),
            stopped: reader.annotation(labels::STOPPED).is_some(),
            deletion: metadata.deletion_timestamp.as_ref().map(|due| Deletion {
                due: due.0,
                forced: metadata.deletion_grace_period_seconds == Some(0),
            }),
            has_finalizer: finalizers.iter().any(|it| it == labels::FINALIZER),
            has_other_finalizer: finalizers.iter().any(|it| it != labels::FINALIZER),
            orders: Orders::parse(reader.annotation(Orders::ANNOTATION).unwrap_or_default()),
        })
    }

    /// Muster has stopped it, or it is being deleted.
    pub fn is_told_to_go(&self) -> bool {
        self.stopped || self.deletion.is_some()
    }

    /// What keeps it from starting, in Kubernetes' own words.
    pub fn obstacle(&self) -> Option<String> {
        self.blocker.as_ref().map(Blocker::quote)
    }

    /// Nothing keeps it any longer. The reply to the write that removes a pod shows it so.
    pub fn is_removable(&self) -> bool {
        self.deletion.is_some_and(|deletion| deletion.forced)
            && !self.has_finalizer
            && !self.has_other_finalizer
    }

    /// Whether the program is running or has yet to.
    pub fn is_active(&self) -> bool {
        self.program != Program::Ended && !self.terminal
    }

    /// When a pod that still has no sandbox counts as stuck. Only Events would say why.
    pub(crate) fn sandbox_due(&self) -> Option<Timestamp> {
        let is_waiting = !self.has_sandbox && self.is_active() && self.termination.is_none();
        Some(self.admitted.filter(|_| is_waiting)? + SignedDuration::from_mins(2))
    }

    /// When a pod that is being deleted should be gone.
    pub(crate) fn removal_due(&self) -> Option<Timestamp> {
        Some(self.deletion?.due + REMOVAL_SLACK)
    }

    pub fn is_running(&self) -> bool {
        self.program == Program::Running && !self.terminal
    }

    /// Whether the training container runs, with or without its program.
    pub(crate) fn has_agent_running(&self) -> bool {
        self.is_running() || self.is_standing_by
    }

    /// Takes in a program's end that only its agent shows, since the container runs on.
    pub(super) fn stand_by(&mut self, LastHeartbeat { heartbeat, time }: &LastHeartbeat) {
        let is_current = self.is_running() && heartbeat.attempt == Some(self.attempt);
        let Some(exit) = heartbeat.exit.as_ref().filter(|_| is_current) else { return };
        let (report, last_lines) = ExitReport::split(&exit.message);
        let Some(report) = report else { return };
        self.termination = Some(match report.told_to_go {
            true => self.termination.take().unwrap_or(Termination::Stopped),
            false => Termination::heard(exit, &report, last_lines, *time),
        });
        (self.program, self.is_standing_by, self.report) =
            (Program::Ended, true, Some(report.into()));
    }

    pub(crate) fn agent_address(&self, job: &Job) -> Option<SocketAddr> {
        Some(SocketAddr::new(self.ip?, job.agent_port_of(self.agent_port)))
    }

    pub(crate) fn was_ended_from_outside(&self) -> bool {
        matches!(self.termination, Some(Termination::Disruption(_) | Termination::Stopped))
    }

    pub(crate) fn has_succeeded(&self) -> bool {
        self.termination == Some(Termination::Success)
    }
}

/// Whether the kubelet kills the container when a probe fails.
pub(crate) fn has_fatal_probe(container: &Container) -> bool {
    container.liveness_probe.is_some() || container.startup_probe.is_some()
}

//! What an agent does in a job that restarts in place. Its orders come late, or never.

use std::time::{Duration, Instant};

use k8s_openapi::api::core::v1::Pod;
use kube::ResourceExt;
use muster_protocol::{Exit, ExitReport, Orders};

use super::{Cluster, Run};
use crate::harness::{pod_status::TOLD_TO_GO, replica_of};

/// For the next attempt, whether or not the operator has said to wait.
const PATIENCE: Duration = Duration::from_secs(8);

pub struct Standby {
    pub pod: Pod,
    pub code: i32,
    pub report: ExitReport,
    since: Instant,
}

impl Run {
    pub(super) fn play_agent(&mut self, cluster: &Cluster, pod: &Pod) {
        let (replica, uid) = (replica_of(pod), pod.uid().unwrap());
        if self.standing_by.get(&replica).is_some_and(|it| it.since.elapsed() >= PATIENCE) {
            return self.end(cluster, &replica, 0, TOLD_TO_GO);
        }
        let has_agent =
            self.running.contains_key(&replica) || self.standing_by.contains_key(&replica);
        if !has_agent || self.deaf.contains(&uid) || self.rng.bool() {
            return;
        }
        let orders = Orders::parse(&pod.annotations()[Orders::ANNOTATION]);
        let attempt = cluster.agents.change(&uid, |it| {
            it.orders_serial = orders.serial;
            it.attempt
        });
        if self.running.contains_key(&replica) && orders.halt.is_some() {
            self.stand_by(cluster, &replica, 143, ExitReport { halted: true, ..TOLD_TO_GO });
        } else if orders.attempt > attempt && orders.start && orders.halt.is_none() {
            self.standing_by.remove(&replica);
            self.check_newcomer(&replica, orders.attempt.unwrap());
            cluster.agents.change(&uid, |it| (it.attempt, it.exit) = (orders.attempt, None));
            self.running.insert(replica, pod.clone());
        }
    }

    pub(super) fn stand_by(
        &mut self,
        cluster: &Cluster,
        replica: &str,
        code: u8,
        report: ExitReport,
    ) {
        let pod = self.running.remove(replica).unwrap();
        let report = ExitReport { attempt: Some(self.attempt), step: Some(7), ..report };
        let exit = Exit { code, message: report.encode(), ..Exit::default() };
        cluster.agents.change(&pod.uid().unwrap(), |it| it.exit = Some(exit.into()));
        let standby = Standby { pod, code: code.into(), report, since: Instant::now() };
        self.standing_by.insert(replica.to_owned(), standby);
    }
}

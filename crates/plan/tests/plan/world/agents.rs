//! What the agents answer.

use muster_api::Replica;
use muster_plan::HeartbeatReply;
use muster_protocol::{Activity, Heartbeat, Orders, Progress, Stall, StallKind};

use super::{World, annotation};

pub fn training(step: u64) -> Heartbeat {
    let progress = Progress { step, is_global: true, ..Progress::default() };
    Heartbeat {
        phase: Activity::Running,
        has_server: true,
        seconds_since_variables_made: Some(20),
        progress: Some(progress),
        ..Heartbeat::default()
    }
}

pub fn stalled(kind: StallKind, seconds: u32) -> Heartbeat {
    Heartbeat { stall: Some(Stall { kind, seconds, detail: None }), ..training(7) }
}

impl World {
    pub fn orders(&self, replica: Replica) -> Orders {
        Orders::parse(annotation(self.pod(replica), Orders::ANNOTATION).unwrap())
    }

    pub fn answer(&mut self, replica: Replica, answer: HeartbeatReply) -> &mut Self {
        self.settle();
        let heartbeat_targets =
            self.observed.heartbeat_targets(Some(&self.server.job)).unwrap_or_default();
        let target = heartbeat_targets.into_iter().find(|it| it.replica == replica).unwrap();
        self.observed.record_heartbeat(target, answer, self.server.now);
        self
    }

    /// A heartbeat from an agent that has read its orders.
    pub fn beat(&mut self, replica: Replica, heartbeat: Heartbeat) -> &mut Self {
        let (pod_uid, orders_serial) = (self.uid(replica), self.settle().orders(replica).serial);
        self.answer(
            replica,
            HeartbeatReply::Heartbeat(Heartbeat { pod_uid, orders_serial, ..heartbeat }.into()),
        )
    }

    pub fn all_beat(&mut self, heartbeat: &Heartbeat) -> &mut Self {
        for replica in self.pods() {
            self.beat(replica, heartbeat.clone());
        }
        self.settle()
    }
}

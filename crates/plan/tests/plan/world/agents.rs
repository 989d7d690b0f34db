//! What the agents answer.

use muster_api::Replica;
use muster_plan::HeartbeatReply;
use muster_protocol::{Activity, ExitReport, Heartbeat, Orders, Progress, Stall, StallKind};

use super::{Exit, World, annotation};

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

/// The heartbeat of an agent whose program has ended so, and that waits for another attempt.
pub fn standing_by(exit: &Exit, attempt: u32) -> Heartbeat {
    let report = ExitReport { attempt: Some(attempt), ..exit.report.clone().unwrap() };
    let (code, message) = (exit.code as u8, report.encode() + exit.last_lines);
    let exit = muster_protocol::Exit { code, message, time: 0, age_millis: 0 };
    Heartbeat { attempt: Some(attempt), exit: Some(exit.into()), ..Heartbeat::default() }
}

impl World {
    pub fn stand_by(&mut self, replica: Replica, exit: &Exit) -> &mut Self {
        let attempt = self.settle().orders(replica).attempt.unwrap();
        self.beat(replica, standing_by(exit, attempt))
    }

    pub fn halted(&self) -> Vec<Replica> {
        self.pods().into_iter().filter(|&it| self.orders(it).halt.is_some()).collect()
    }

    /// The program fails after its 7th step, and its peers say that they are well.
    pub fn crash(&mut self, replica: Replica) -> &mut Self {
        for peer in self.pods_where(super::kubelet::is_running) {
            self.beat(peer, training(7));
        }
        self.stand_by(replica, &Exit::from(1).at_step(7));
        self.settle()
    }

    /// Every program that has been halted ends.
    pub fn heed_halts(&mut self) -> &mut Self {
        let has_ended = |world: &Self, replica| {
            world.observed.pods().any(|it| it.replica == replica && it.is_standing_by)
        };
        while let Some(replica) =
            self.settle().halted().into_iter().find(|&it| !has_ended(self, it))
        {
            self.stand_by(replica, &Exit::halted().at_step(7));
        }
        self
    }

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
        let (pod_uid, orders) = (self.uid(replica), self.settle().orders(replica));
        let (orders_serial, attempt) = (orders.serial, orders.attempt);
        self.answer(
            replica,
            HeartbeatReply::Heartbeat(
                Heartbeat { pod_uid, orders_serial, attempt, ..heartbeat }.into(),
            ),
        )
    }

    pub fn all_beat(&mut self, heartbeat: &Heartbeat) -> &mut Self {
        for replica in self.pods() {
            self.beat(replica, heartbeat.clone());
        }
        self.settle()
    }
}

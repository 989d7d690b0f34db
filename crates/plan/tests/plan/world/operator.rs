//! Carries plans out, with no delay and no failure.

use std::sync::Arc;

use jiff::Timestamp;
use muster_plan::{
    AgentImage, DiscoveryObject, Observed, OperatorSettings, Plan, PodView, RefusalKind, Subject,
    TrimmedPod, plan,
};
use serde_json::json;

use super::{World, server::WatchEvent};

pub fn empty_cache() -> Observed {
    Observed::new(Arc::new(settings()))
}

pub fn settings() -> OperatorSettings {
    let pull_secrets = vec!["registry".into()];
    let agent_image = AgentImage { image: "muster:1".into(), pull_policy: None, pull_secrets };
    OperatorSettings { agent_image, ..Default::default() }
}

impl WatchEvent {
    pub fn deliver(&self, observed: &mut Observed, now: Timestamp) {
        match self {
            Self::Pod(pod) => observed.apply_pod(PodView::of(pod).unwrap(), now),
            Self::PodGone(pod) => observed.delete_pod(PodView::of(pod).unwrap(), now),
        }
    }
}

impl World {
    /// Plans until nothing is left to write.
    pub fn settle(&mut self) -> &mut Self {
        for _ in 0..100 {
            let plan = self.plan();
            self.wake = plan.wake;
            if !plan.writes() {
                return self;
            }
            self.carry_out(plan);
        }
        panic!("the job never settles: {:#?}", self.status());
    }

    pub fn plan(&mut self) -> Plan {
        for event in self.server.watch_events.drain(..) {
            let (WatchEvent::Pod(pod) | WatchEvent::PodGone(pod)) = &event;
            let trimmed: TrimmedPod = serde_json::from_value(json!(pod)).unwrap();
            assert_eq!(PodView::of(&trimmed), PodView::of(pod), "a field that is read was trimmed");
            event.deliver(&mut self.observed, self.server.now);
        }
        plan(Some(&self.server.job), &self.observed, self.server.now)
    }

    /// A new operator knows only what the API server holds now.
    pub fn restart_operator(&mut self) -> &mut Self {
        self.observed = Observed::new(Arc::new(self.settings.clone()));
        self.server.watch_events =
            self.server.pods.values().cloned().map(WatchEvent::Pod).collect();
        self.show_workload()
    }

    /// Restarts the operator with other flags.
    pub fn configure(&mut self, change: impl FnOnce(&mut OperatorSettings)) -> &mut Self {
        change(&mut self.settings);
        self.restart_operator()
    }

    pub fn create_discovery_object(&mut self, object: DiscoveryObject) {
        self.observed.apply_discovery_object(object.kind(), object.name(), "uid");
        self.discovery.retain(|it| it.name() != object.name());
        self.discovery.push(object);
    }

    pub fn carry_out(&mut self, plan: Plan) {
        let now = self.server.now;
        if let Some(status) = plan.status {
            self.server.store_status(status);
            self.observed.record_status_write(now);
            self.status_writes += 1;
        }
        for write in &plan.changes {
            self.server.change(write).unwrap();
        }
        plan.discovery.into_iter().for_each(|object| self.create_discovery_object(object));
        for (replica, pod) in plan.pods.iter().map(|pod| (pod.replica, pod.build())) {
            let subject = Subject::Pods(replica.role);
            match self.refusing.filter(|(role, ..)| *role == replica.role) {
                Some((_, code, message)) => {
                    self.observed.record_refusal(
                        subject,
                        RefusalKind::of(code, message),
                        message,
                        now,
                    );
                }
                None => {
                    self.server.create(replica, pod).unwrap();
                    self.observed.clear_refusal(subject);
                }
            }
        }
        plan.requests.iter().for_each(|request| self.send_request(request));
        self.events.extend(plan.events);
        self.server.job.being_deleted |= plan.delete_job;
    }
}

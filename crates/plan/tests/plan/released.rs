//! Jobs as a release stored them, one in each phase, which every later release must carry on.

use std::fs;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::Pod;
use muster_api::{ConditionKind, Phase, Replica, Stored, labels};
use serde_json::{Value, json};

use crate::world::*;

const RELEASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../api/tests/released");
const PHASES: [&str; 8] = [
    "Queued",
    "Suspended",
    "Starting",
    "Running",
    "Restarting",
    "Finishing",
    "Succeeded",
    "Failed",
];

struct Fixture {
    job: Value,
    children: Vec<Value>,
}

fn fixtures() -> Vec<Fixture> {
    let mut fixtures = Vec::new();
    for release in fs::read_dir(RELEASES).unwrap().map(Result::unwrap) {
        for phase in PHASES {
            let file = release.path().join(format!("{}.yaml", phase.to_lowercase()));
            let mut children: Vec<Value> =
                serde_yaml::from_slice(&fs::read(file).unwrap()).unwrap();
            let job = children.remove(0);
            assert_eq!(job["status"]["phase"], phase);
            fixtures.push(Fixture { job, children });
        }
    }
    assert!(!fixtures.is_empty());
    fixtures
}

impl Fixture {
    fn read(&self) -> Stored {
        Stored::read(serde_json::from_value(self.job.clone()).unwrap())
    }

    /// A new operator finds it, just after its last change of condition.
    fn world(&self) -> World {
        let metadata = &self.job["metadata"];
        let name = metadata["name"].as_str().unwrap().to_owned();
        let spec = Spec { name, metadata: metadata.clone(), json: self.job["spec"].clone() };
        let mut world = World::new(spec);
        let server = &mut world.server;
        server.job = self.read();
        server.status = self.read().status.unwrap();
        server.version = u32::MAX.into();
        let changes = server.status.conditions.iter().map(|it| it.last_transition_time);
        server.now = Timestamp::from_second(changes.max().unwrap().as_second() + 1).unwrap();
        for pod in self.children.iter().filter(|it| it["kind"] == "Pod") {
            let label = |key| pod["metadata"]["labels"][key].as_str().unwrap();
            let replica = format!("{}-{}", label(labels::ROLE), label(labels::INDEX));
            let pod: Pod = serde_json::from_value(pod.clone()).unwrap();
            server.pods.insert(Replica::parse(&replica).unwrap(), pod);
        }
        world.restart_operator();
        world
    }
}

#[test]
fn each_is_read_whole() {
    for fixture in fixtures() {
        let spec: muster_api::Spec = serde_json::from_value(fixture.job["spec"].clone()).unwrap();
        assert_eq!(json!(spec), fixture.job["spec"]);
        assert_eq!(json!(fixture.read().status), fixture.job["status"]);
        assert_eq!(fixture.read().job.err(), None);
    }
}

#[test]
fn a_new_operator_disturbs_none_even_after_an_edit() {
    for fixture in fixtures() {
        let mut world = fixture.world();
        let state = |world: &World| {
            let uids = Vec::from_iter(world.pods().into_iter().map(|it| world.uid(it)));
            let status = world.status();
            (status.phase, status.attempt, status.restarts, uids, world.deleted(), world.stopped())
        };
        let before = state(&world);
        assert_eq!(state(world.settle()), before);
        for object in &world.discovery {
            let is_stored = |it: &Value| it["metadata"]["name"] == object.name();
            assert!(fixture.children.iter().any(is_stored), "{} is a new name", object.name());
        }
        // An edit has the templates compared with the stored digest.
        assert_eq!(state(world.edit("failure.backoffLimit", 9).settle()), before);
    }
}

#[test]
fn each_goes_on_to_its_verdict_and_lets_go() {
    for fixture in fixtures() {
        let mut world = fixture.world();
        let stored = world.settle().phase();
        match stored {
            Phase::Queued => world.admit().start_all().exit(CHIEF, 0),
            Phase::Suspended => world.edit("suspend", false).recover().exit(CHIEF, 0),
            Phase::Starting | Phase::Restarting => world.recover().exit(CHIEF, 0),
            Phase::Running => world.exit(CHIEF, 0),
            Phase::Finishing => world.exit(EVALUATOR, 0),
            Phase::Succeeded | Phase::Failed => &mut world,
        };
        let verdict = if stored == Phase::Failed { Phase::Failed } else { Phase::Succeeded };
        // Workers may have a grace to sit out.
        assert_eq!(world.wait(30).obey().phase(), verdict, "from {stored:?}: {}", world.message());
        assert!(world.status().holds(ConditionKind::Released), "from {stored:?}");
    }
}

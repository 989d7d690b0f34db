//! Who may reach a job's pods.

use muster_api::{ConditionKind::Isolated, Isolation};
use muster_plan::DiscoveryObject;
use serde_json::{Value, json};

use crate::world::*;

fn policies(world: &World) -> Vec<Value> {
    let spec = |it: &_| {
        if let DiscoveryObject::NetworkPolicy(it) = it { Some(json!(it.spec)) } else { None }
    };
    world.discovery.iter().filter_map(spec).collect()
}

#[test]
fn strangers_reach_only_the_agent_and_the_declared_ports_that_the_framework_doesnt_use() {
    let ports = json!([{"containerPort": 2222}, {"containerPort": 9400}]);
    let sidecar = json!({"name": "statsd", "ports": [{"containerPort": 8125, "protocol": "UDP"}]});
    let spec = job().workers(2).trainer("ports", ports).beside(sidecar);
    let world = World::pending(
        spec.with("template.metadata", json!({"annotations": {"prometheus.io/port": "8000"}})),
    );
    let own = json!({"matchLabels": {"muster.dev/job-uid": "job-uid"}});
    let open = [("TCP", 8000), ("TCP", 9400), ("TCP", 21222), ("UDP", 8125)];
    let open = open.map(|(protocol, port)| json!({"protocol": protocol, "port": port}));
    let ingress = json!([{"from": [{"podSelector": own}]}, {"ports": open}]);
    assert_eq!(
        policies(&world),
        [json!({"podSelector": own, "policyTypes": ["Ingress"], "ingress": ingress})]
    );

    let world = World::pending(job().workers(2).with("agent.enabled", false));
    assert_eq!(policies(&world)[0]["ingress"], json!([{"from": [{"podSelector": own}]}]));
}

#[test]
fn an_edit_replaces_the_policy_and_no_pod_and_the_job_overrules_the_operator() {
    let [admins, users] = ["10.1.0.0/16", "10.2.0.0/16"].map(|it| json!({"ipBlock": {"cidr": it}}));
    let guests = |world: &World| {
        Vec::from_iter(policies(world).iter().map(|it| it["ingress"][0]["from"][1].clone()))
    };
    let mut world = World::new(job().workers(2));
    world.configure(|it| it.allow_from = vec![serde_json::from_value(admins.clone()).unwrap()]);
    let before = world.settle().start_all().uid(worker(0));
    assert_eq!(guests(&world), [admins]);

    let plan = world.edit("network.allowFrom", json!([users])).plan();
    assert!(plan.discovery.len() == 1 && plan.requests.is_empty());
    assert_eq!(guests(world.settle()), [users]);
    assert!(policies(world.edit("network.isolation", "None").settle()).is_empty());
    assert_eq!(world.uid(worker(0)), before);

    let mut world = World::new(job().workers(2));
    assert!(policies(world.configure(|it| it.isolation = Isolation::None).settle()).is_empty());
    assert_eq!(policies(world.edit("network.isolation", "Job").settle()).len(), 1);
}

#[test]
fn a_job_from_an_earlier_release_is_never_cut_off_unless_it_asks() {
    let mut world = World::running(job().workers(2));
    let status = muster_api::Status { isolated_by_default: false, ..world.status().clone() };
    world.server.store_status(status);
    world.exit(worker(0), 1).recover();
    assert_eq!((world.status().attempt, policies(&world).len()), (2, 0));
    assert_eq!(policies(world.edit("network.isolation", "Job").settle()).len(), 1);
}

#[test]
fn status_says_that_a_job_on_the_hosts_network_cant_be_isolated() {
    let mut world =
        World::running(job().ps(1).workers(2).with("roles.worker.template.spec.hostNetwork", true));
    assert_eq!((world.reason(Isolated), policies(&world).len()), ("HostNetwork", 0));
    assert!(
        world.edit("network.isolation", "None").settle().status().condition(Isolated).is_none()
    );
}

#[test]
fn the_port_of_an_elastic_jobs_own_rendezvous_stays_closed_though_it_is_declared() {
    for (endpoint, port) in [("mnist-worker-0.mnist:30000", 30000), ("mnist-worker-0.mnist", 29400)]
    {
        let spec = (job().workers(2).with("framework", "PyTorch"))
            .with("pytorch.elastic.endpoint", endpoint)
            .trainer("ports", json!([{"containerPort": port}]));
        let open = policies(&World::pending(spec))[0]["ingress"][1]["ports"].clone();
        assert_eq!(open, json!([{"protocol": "TCP", "port": 21500}]));
    }
}

//! Accelerators are counted however they are asked for.

use muster_plan::{RelatedKind, metrics::Holdings};
use serde_json::{Value, json};

use crate::world::*;

fn pytorch() -> Spec {
    job().workers(2).with("framework", "PyTorch")
}

fn exactly(class: &str, count: u32) -> Value {
    json!({"name": class.replace('.', "-"), "exactly": {"deviceClassName": class, "count": count}})
}

/// A job whose pods each have one claim, of which the training container uses `request`.
fn claiming(spec: Spec, requests: Value, request: Option<&str>) -> World {
    let claims = json!([{"name": "devices", "resourceClaimTemplateName": "node"}]);
    let spec = (spec.with("template.spec.resourceClaims", claims))
        .trainer("resources", json!({"claims": [{"name": "devices", "request": request}]}));
    let mut world = World::new(spec);
    let template = json!({"spec": {"spec": {"devices": {"requests": requests}}}});
    world.provide(RelatedKind::ResourceClaimTemplate, "node", template);
    for (class, expression) in [
        ("gpu.nvidia.com", ""),
        ("h100", "device.driver == 'gpu.nvidia.com' && device.capacity['x'].memory > 1"),
        ("small", r#"device.driver == "gpu.nvidia.com" && device.attributes["x"].type == "mig""#),
        ("whole", "device.driver == 'gpu.nvidia.com' && device.attributes['x'].type != 'mig'"),
        ("sliced", "device.driver == 'gpu.nvidia.com' && device.attributes['x'].type in ['mig']"),
        ("listed", "device.driver in\n  ['gpu.nvidia.com']"),
        ("reversed", "'gpu.nvidia.com' ==\n  device.driver"),
        ("gpu.rdma.example.com", "device.driver == 'dra.net'"),
        ("rdma-gpu.example.com", r#"device.driver == "dra.net""#),
        (
            "compute-domain-default-channel.nvidia.com",
            "device.driver == 'compute-domain.nvidia.com'",
        ),
    ] {
        let selectors = json!([{"cel": {"expression": expression}}]);
        world.provide(RelatedKind::DeviceClass, class, json!({"spec": {"selectors": selectors}}));
    }
    world
}

/// The processes of one pod, and the whole GPUs and the slices that the job holds.
fn counts(world: &mut World) -> (String, u32, u32) {
    world.settle().start_all().restart_operator().settle();
    let mut holdings = Holdings::default();
    holdings.add(Some(&world.server.job), &world.observed);
    let held = holdings.iter().next().map(|(_, gpus)| gpus).unwrap_or_default();
    (environment(world, worker(1))["PET_NPROC_PER_NODE"].clone(), held.whole, held.slices)
}

#[test]
fn a_claim_gives_a_process_for_each_gpu_and_none_for_other_devices() {
    let card = || exactly("rdma-gpu.example.com", 8);
    let any_of = |a, b| json!({"name": "any", "firstAvailable": [{"deviceClassName": "h100", "count": a}, {"deviceClassName": "gpu.nvidia.com", "count": b}]});
    let all =
        json!({"name": "all", "exactly": {"deviceClassName": "h100", "allocationMode": "All"}});
    for (requests, request, processes, whole, slices) in [
        (json!([exactly("gpu.nvidia.com", 4)]), None, "4", 8, 0),
        (json!([exactly("h100", 4), card()]), None, "4", 8, 0),
        (json!([exactly("h100", 1), exactly("gpu.nvidia.com", 2)]), Some("h100"), "1", 6, 0),
        (json!([card(), exactly("compute-domain-default-channel.nvidia.com", 2)]), None, "1", 0, 0),
        (json!([exactly("small", 2)]), None, "1", 0, 4),
        (json!([exactly("whole", 2), exactly("gpu.rdma.example.com", 4)]), None, "2", 4, 0),
        (json!([exactly("listed", 2), exactly("reversed", 1)]), None, "3", 6, 0),
        (json!([exactly("sliced", 2)]), None, "1", 0, 4),
        (json!([any_of(2, 2)]), None, "2", 4, 0),
        (json!([any_of(2, 4)]), None, "auto", 4, 0),
        (json!([all]), None, "auto", 2, 0),
    ] {
        let mut world = claiming(pytorch(), requests.clone(), request);
        assert_eq!(counts(&mut world), (processes.into(), whole, slices), "{requests}");
    }
}

#[test]
fn no_pod_is_made_until_every_claim_can_be_read() {
    let mut world = claiming(pytorch(), json!([exactly("h100", 4)]), None);
    world.related.missing = Some(RelatedKind::ResourceClaimTemplate);
    assert_eq!(world.wait(60).pods(), []);
    assert_eq!(world.reason(muster_api::ConditionKind::Running), "MissingClaim");
    world.related.missing = None;
    assert_eq!(world.wait(10).pods().len(), 2);
}

#[test]
fn a_missing_claim_of_a_role_that_the_job_can_do_without_holds_up_no_other() {
    let claims = json!([{"name": "devices", "resourceClaimTemplateName": "node"}]);
    let spec = pytorch().evaluator().with("roles.evaluator.template.spec.resourceClaims", claims);
    let mut world = World::new(spec);
    world.related.missing = Some(RelatedKind::ResourceClaimTemplate);
    assert_eq!(world.settle().start_all().wait(60).pods(), [worker(0), worker(1)]);
    assert_eq!(world.phase(), muster_api::Phase::Running);
    world.related.missing = None;
    world.provide(RelatedKind::ResourceClaimTemplate, "node", json!({}));
    assert_eq!(world.wait(10).pods().len(), 3);
}

#[test]
fn a_template_that_was_replaced_is_read_again_for_the_next_attempt() {
    let mut world = claiming(pytorch(), json!([exactly("h100", 4)]), None);
    world.settle().start_all().edit("suspend", true).obey();
    let template = json!({"spec": {"spec": {"devices": {"requests": [exactly("h100", 2)]}}}});
    world.provide(RelatedKind::ResourceClaimTemplate, "node", template).edit("suspend", false);
    assert_eq!(counts(&mut world), ("2".into(), 4, 0));
}

#[test]
fn other_accelerators_count_as_gpus_and_their_network_cards_do_not() {
    for resource in [
        "aws.amazon.com/neuroncore",
        "aws.amazon.com/neuron",
        "habana.ai/gaudi",
        "deviceclass.resource.kubernetes.io/gpu.nvidia.com",
    ] {
        let limits = json!({resource: 8, "vpc.amazonaws.com/efa": 4});
        let mut world = World::new(pytorch().trainer("resources", json!({"limits": limits})));
        assert_eq!(counts(&mut world), ("8".into(), 16, 0), "{resource}");
    }
}

//! What a program would find in its environment.

use std::collections::BTreeMap;

use muster_api::Replica;
use muster_plan::DiscoveryObject;

use super::World;

/// The environment as the kubelet would expand it.
pub fn environment(world: &World, replica: Replica) -> BTreeMap<String, String> {
    let mut values = BTreeMap::<String, String>::new();
    for variable in world.pod(replica).spec.as_ref().unwrap().containers[0].env.iter().flatten() {
        let value = match (&variable.value, &variable.value_from) {
            (Some(text), _) => values.iter().fold(text.clone(), |text, (name, value)| {
                text.replace(&format!("$({name})"), value)
            }),
            (None, source) => {
                let key = source.clone().unwrap().config_map_key_ref.unwrap();
                match world.discovery.iter().find(|object| object.name() == key.name) {
                    Some(DiscoveryObject::ConfigMap(map)) => {
                        map.data.as_ref().unwrap()[&key.key].clone()
                    }
                    other => panic!("{} is {other:?}", key.name),
                }
            }
        };
        values.insert(variable.name.clone(), value);
    }
    values
}

//! Adds up what pods ask for, as the scheduler does.

use std::collections::BTreeMap;

use k8s_openapi::{
    api::core::v1::{Container, PodSpec},
    apimachinery::pkg::api::resource::Quantity,
};

/// Thousandths, by resource.
#[derive(Clone, Default)]
pub(crate) struct Requests<'a>(BTreeMap<&'a str, u128>);

impl<'a> Requests<'a> {
    /// Of so many of each pod.
    pub fn of_all(pods: impl Iterator<Item = (&'a PodSpec, u32)>) -> Self {
        pods.fold(Self::default(), |total, (pod, count)| {
            let add = |sum: u128, one: u128| sum.saturating_add(one.saturating_mul(count.into()));
            total.merge(Self::of_pod(pod), add)
        })
    }

    /// Init containers run one at a time, each beside the sidecars that came before it.
    pub fn of_pod(pod: &'a PodSpec) -> Self {
        let (mut sidecars, mut peak) = (Self::default(), Self::default());
        for container in pod.init_containers.iter().flatten() {
            let together = sidecars.clone().and(container);
            if container.restart_policy.as_deref() == Some("Always") {
                sidecars = together.clone();
            }
            peak = peak.merge(together, u128::max);
        }
        let sum = pod.containers.iter().fold(sidecars, Self::and).merge(peak, u128::max);
        // The pod's own requests replace the sums, and its limits stand in where there is neither.
        let Some(own) = &pod.resources else { return sum };
        Self::given(&own.limits).with(sum).with(Self::given(&own.requests))
    }

    /// A limit stands in for a request that is missing.
    pub fn of_container(container: &'a Container) -> Self {
        let Some(own) = &container.resources else { return Self::default() };
        Self::given(&own.limits).with(Self::given(&own.requests))
    }

    /// The whole units of every resource that `counts`.
    pub fn count(&self, counts: fn(&str) -> bool) -> u32 {
        let amounts = self.0.iter().filter(|(name, _)| counts(name));
        let units = amounts.map(|(_, amount)| (amount / 1000).try_into().unwrap_or(u32::MAX));
        units.fold(0, u32::saturating_add)
    }

    pub fn quantities(self) -> BTreeMap<&'a str, String> {
        self.0.into_iter().map(|(name, amount)| (name, super::write(amount))).collect()
    }

    fn given(quantities: &'a Option<BTreeMap<String, Quantity>>) -> Self {
        let all = quantities.iter().flatten();
        Self(all.filter_map(|(name, it)| Some((&**name, super::thousandths(&it.0)?))).collect())
    }

    fn and(self, container: &'a Container) -> Self {
        self.merge(Self::of_container(container), u128::saturating_add)
    }

    fn with(self, replacements: Self) -> Self {
        self.merge(replacements, |_, replacement| replacement)
    }

    fn merge(mut self, other: Self, combine: impl Fn(u128, u128) -> u128) -> Self {
        for (name, amount) in other.0 {
            let slot = self.0.entry(name).or_default();
            *slot = combine(*slot, amount);
        }
        self
    }
}

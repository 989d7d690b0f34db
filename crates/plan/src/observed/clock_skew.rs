//! Puts a node's times on the operator's clock.
//!
//! A node can't report what has yet to happen, nor admit a pod before it was bound. Where one seems
//! to, its clock is wrong by at least that much. Otherwise its times are taken as they are.

use jiff::{SignedDuration, Timestamp};

use super::{PodView, Termination};

/// Kubernetes keeps whole seconds.
const TOLERANCE: SignedDuration = SignedDuration::from_secs(1);

/// The furthest that a pod's node has been seen to be ahead. It is negative for reports that came late.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lead(Option<SignedDuration>);

impl Lead {
    /// Takes in a report that arrived at `now`, and corrects it.
    pub fn correct(self, pod: &mut PodView, now: Timestamp) -> Self {
        let lead = pod.admitted.max(pod.exited).map(|time| time.duration_since(now)).max(self.0);
        let lag =
            pod.admitted.zip(pod.bound).map(|(admitted, bound)| admitted.duration_since(bound));
        let skew = lag.filter(|&it| it < -TOLERANCE).map(|lag| lag.max(lead.unwrap_or(lag)));
        if let Some(skew) = skew.or(lead.filter(|&it| it > TOLERANCE)) {
            shift(pod, skew);
        }
        Self(lead)
    }
}

fn shift(pod: &mut PodView, skew: SignedDuration) {
    let correct =
        |time: &mut Option<Timestamp>| *time = time.and_then(|it| it.checked_sub(skew).ok());
    correct(&mut pod.admitted);
    correct(&mut pod.exited);
    if let Some(Termination::Fault(cause) | Termination::Disruption(cause)) = &mut pod.termination {
        correct(&mut cause.exited);
        correct(&mut cause.failed);
    }
}

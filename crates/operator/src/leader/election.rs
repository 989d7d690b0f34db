//! Leader election on a Lease.
//!
//! ```text
//! renewal sent ──────── 2/3 of the lease ───────▶ writing stops ── 1/3 ──▶ a standby may take it
//! ```
//!
//! Every write to the Lease is made over the version that was read, and each operator times it on
//! its own monotonic clock. kube-lease-manager does neither, and a holder that can't renew is
//! never told that it has lost.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use k8s_openapi::{
    api::coordination::v1::{Lease, LeaseSpec},
    apimachinery::pkg::apis::meta::v1::MicroTime,
};
use kube::Api;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::{Leadership, Term};
use crate::{error::Error, retry::jitter, telemetry::health::Health};

pub struct Election {
    leases: Api<Lease>,
    name: String,
    identity: String,
    seconds: u16,
    leadership: Arc<Leadership>,
    /// Another holder's latest claim, and when it runs out.
    rival: Option<(LeaseSpec, Instant)>,
}

impl Election {
    pub fn new(leases: Api<Lease>, name: &str, seconds: u16, leadership: Arc<Leadership>) -> Self {
        // A restarted container keeps its host name, and must not pass for its former self.
        let host = std::env::var("HOSTNAME").unwrap_or_else(|_| "muster".into());
        let identity = format!("{host}_{:016x}", fastrand::u64(..));
        tracing::info!(lease = name, identity, "standing for election");
        Self { leases, name: name.into(), identity, seconds, leadership, rival: None }
    }

    /// Runs for ever. An operator that loses the lease becomes a standby.
    pub async fn run(&mut self, health: &Health) {
        let (check, leadership) = (health.check("the lease".into()), Arc::clone(&self.leadership));
        loop {
            let round = async {
                let outcome = timeout(self.duration() / 3, self.contend()).await;
                match outcome.unwrap_or(Err(Error::Timeout)) {
                    Ok(()) => check.pass(),
                    // Somebody else was quicker.
                    Err(error) if error.code() == Some(409) => {}
                    Err(error) => check.fail(&error),
                }
                sleep(jitter(self.duration() / 10)).await;
            };
            tokio::select! {
                () = round => {}
                () = end_of(leadership.term()) => if !leadership.leads() { leadership.stand_by() },
            }
        }
    }

    /// Frees the lease, so that a standby needn't wait it out. Writing must have stopped.
    pub async fn release(&self) -> Result<(), Error> {
        let release = async {
            while let Some(mut lease) = self.leases.get_opt(&self.name).await? {
                let Some(spec) = lease.spec.as_mut().filter(|spec| self.holds(spec)) else { break };
                spec.holder_identity = None;
                match self.leases.replace(&self.name, &Default::default(), &lease).await {
                    // A renewal of ours was still on its way.
                    Err(kube::Error::Api(status)) if status.code == 409 => {}
                    outcome => return Ok(outcome.map(drop)?),
                }
            }
            Ok(())
        };
        timeout(self.duration() / 3, release).await.unwrap_or(Err(Error::Timeout))
    }

    async fn contend(&mut self) -> Result<(), Error> {
        let mut lease = self.leases.get_opt(&self.name).await?.unwrap_or_default();
        self.note_rival(lease.spec.as_ref());
        if self.rival.as_ref().is_some_and(|(_, end)| Instant::now() < *end) {
            self.leadership.stand_by();
            return Ok(());
        }
        lease.spec = Some(self.claim(lease.spec.unwrap_or_default()));
        let (sent, params) = (Instant::now(), Default::default());
        match lease.metadata.name.replace(self.name.clone()) {
            Some(_) => self.leases.replace(&self.name, &params, &lease).await?,
            None => self.leases.create(&params, &lease).await?,
        };
        self.leadership.lead_until(sent + self.duration() * 2 / 3);
        Ok(())
    }

    fn note_rival(&mut self, spec: Option<&LeaseSpec>) {
        match spec {
            // The holder of a Lease that was deleted leads on until its claim runs out.
            None => {}
            Some(spec) if self.holds(spec) || is_vacant(spec) => self.rival = None,
            Some(spec) if self.rival.as_ref().is_some_and(|(known, _)| known == spec) => {}
            Some(spec) => {
                let seconds = spec.lease_duration_seconds.and_then(|it| it.try_into().ok());
                let lasts = seconds.map_or(self.duration(), Duration::from_secs);
                self.rival = Some((spec.clone(), Instant::now() + lasts));
            }
        }
    }

    fn claim(&self, mut spec: LeaseSpec) -> LeaseSpec {
        let now = Some(MicroTime(Timestamp::now()));
        if !self.holds(&spec) {
            spec.holder_identity = Some(self.identity.clone());
            spec.acquire_time.clone_from(&now);
            spec.lease_transitions =
                Some(spec.lease_transitions.map_or(0, |n| n.saturating_add(1)));
        }
        LeaseSpec { renew_time: now, lease_duration_seconds: Some(self.seconds.into()), ..spec }
    }

    fn holds(&self, spec: &LeaseSpec) -> bool {
        spec.holder_identity.as_ref() == Some(&self.identity)
    }

    fn duration(&self) -> Duration {
        Duration::from_secs(self.seconds.into())
    }
}

fn is_vacant(spec: &LeaseSpec) -> bool {
    spec.holder_identity.as_deref().is_none_or(str::is_empty)
}

async fn end_of(term: Term) {
    match term {
        Term::Until(end) => sleep_until(end).await,
        Term::None | Term::Endless => std::future::pending().await,
    }
}

//! All that `status` has to say about a job.

use std::collections::BTreeMap;

use muster_api::Replica;
use muster_plan::PodView;
use serde_json::{Value, json};

use super::{heartbeats::Answer, replica::ReplicaView};
use crate::view::{JobView, stall};

/// What the cluster showed beyond the job itself.
#[derive(Default)]
pub struct Seen {
    /// `None` if they can't be listed.
    pub pods: Option<BTreeMap<Replica, PodView>>,
    pub answers: BTreeMap<Replica, Answer>,
    /// What is missing, and why.
    pub notes: Vec<String>,
}

pub struct Report {
    pub job: JobView,
    /// In the order of ranks.
    pub replicas: Vec<ReplicaView>,
    pub notes: Vec<String>,
}

impl Report {
    pub fn new(job: JobView, mut seen: Seen) -> Self {
        if !job.is_status_whole {
            seen.notes.push("most of the job's status can't be read: upgrade this plugin".into());
        }
        let replicas = job.spec.iter().flat_map(|spec| spec.replicas());
        let replicas = replicas.map(|replica| ReplicaView::new(replica, &job, &seen)).collect();
        Self { job, replicas, notes: seen.notes }
    }

    pub fn to_value(&self) -> Value {
        json!({
            "name": self.job.name,
            "namespace": self.job.namespace,
            "diagnosis": self.job.diagnosis(),
            "status": self.job.status,
            "replicas": self.replicas,
            "notes": self.notes,
        })
    }
}

/// When one replica hangs its peers time out too. The watchdog's message names the cause first.
pub fn blamed(job: &JobView) -> Option<Replica> {
    let message = &stall(&job.status)?.message;
    message.split(|it: char| !it.is_ascii_alphanumeric() && it != '-').find_map(Replica::parse)
}

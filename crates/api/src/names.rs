use sha2::{Digest, Sha256};

use crate::{Replica, Role, name_rules::MAX_LABEL_LEN};

const DIGEST_LENGTH: usize = 8;

/// The names of one job's children.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names {
    prefix: String,
}

impl Names {
    /// A job's name may be long, dotted or start with a digit, and a Service's or a host's may
    /// not. Such a name is tidied, and a digest keeps it apart from others that tidy the same.
    pub(crate) fn derive(job: &str, max_replica_name_len: usize) -> Self {
        let room = MAX_LABEL_LEN.saturating_sub(max_replica_name_len + 1);
        let starts_with_letter = job.starts_with(|first: char| first.is_ascii_lowercase());
        if starts_with_letter && job.len() <= room && !job.contains('.') {
            return Self { prefix: job.to_owned() };
        }
        let lead = if starts_with_letter { "" } else { "job-" };
        let tidy = format!("{lead}{}", job.replace('.', "-"));
        let stem: String = tidy.chars().take(room.saturating_sub(DIGEST_LENGTH + 1)).collect();
        Self { prefix: format!("{}-{}", stem.trim_end_matches('-'), digest(job)) }
    }

    /// The headless Service's name, and the start of every other name.
    pub fn prefix(&self) -> &str {
        &self.prefix
    }

    pub fn pod(&self, replica: Replica) -> String {
        format!("{}-{replica}", self.prefix)
    }

    pub fn host(&self, replica: Replica) -> String {
        format!("{prefix}-{replica}.{prefix}", prefix = self.prefix)
    }

    /// What comes before and after the index in the host names of a role.
    pub fn around_index(&self, role: Role) -> (String, String) {
        (format!("{}-{role}-", self.prefix), format!(".{}", self.prefix))
    }

    /// A job that is applied again must not inherit its namesake's quota.
    pub fn workload(&self, job_uid: &str) -> String {
        format!("trainingjob-{}-{}", self.prefix, digest(job_uid))
    }

    /// It is also a label's value, so it is cut to that length.
    pub fn pod_group(&self, attempt: u32) -> String {
        self.with_suffix(&attempt.to_string())
    }

    pub fn tensorboard(&self) -> String {
        self.with_suffix("tensorboard")
    }

    fn with_suffix(&self, suffix: &str) -> String {
        format!("{}-{suffix}", Self::derive(&self.prefix, suffix.len()).prefix)
    }

    /// The ConfigMap is immutable, so its name follows whatever decides its contents.
    pub fn cluster_map(&self, shape: &str) -> String {
        format!("{}-cluster-{}", self.prefix, digest(shape))
    }

    /// A policy is never edited: the next is in place before the last one goes.
    pub fn network_policy(&self, rules: &str) -> String {
        format!("{}-ingress-{}", self.prefix, digest(rules))
    }
}

/// Short, and the same in every release.
pub fn digest(text: &str) -> String {
    Sha256::digest(text).iter().take(DIGEST_LENGTH / 2).map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(job: &str) -> Names {
        Names::derive(job, "evaluator-9999".len())
    }

    #[test]
    fn an_ordinary_name_is_used_as_it_is() {
        assert_eq!(names("mnist").host(Role::Ps.at(1)), "mnist-ps-1.mnist");
    }

    /// Running pods have these names, so they can never change.
    #[test]
    fn other_names_are_tidied_the_same_way_in_every_release() {
        assert_eq!(names("1job").prefix(), "job-1job-3792dbeb");
        assert_eq!(names("my.job").prefix(), "my-job-bc373230");
    }

    #[test]
    fn long_names_that_differ_at_the_end_fit_and_stay_apart() {
        let [a, b] = ["a", "b"].map(|end| names(&format!("{}{end}", "x".repeat(252))));
        assert_ne!(a, b);
        assert_eq!(a.pod(Role::Evaluator.at(9999)).len(), MAX_LABEL_LEN);
        let [a, b] = ["a", "b"].map(|end| Names::derive(&format!("{}{end}", "x".repeat(54)), 7));
        assert_ne!(a.tensorboard(), b.tensorboard());
        assert_eq!([a.tensorboard().len(), a.pod_group(u32::MAX).len()], [MAX_LABEL_LEN; 2]);
    }
}

//! Puts the agent into a pod without touching the user's image.

use k8s_openapi::api::core::v1::{
    Container, DownwardAPIVolumeFile, DownwardAPIVolumeSource, EnvVar, LocalObjectReference,
    ObjectFieldSelector, PodSpec, Volume, VolumeMount,
};
use muster_api::{DeviceFilters, Framework, Job, Replica, Role, ShutdownMode};
use muster_protocol::{Duty, FilterMode, Orders, Ranks, Settings, Shutdown, Timeouts, layout};

use super::{Blueprint, code, environment::variable, in_place, mount};
use crate::{frameworks, observed::has_fatal_probe};

pub(super) const AGENT: &str = "muster-agent";
const ORDERS: &str = "muster-orders";
/// Seconds between the agent's timeout and the kubelet's kill.
const TIME_TO_REPORT: i64 = 2;
const DEFAULT_GRACE: i64 = 30;

impl Blueprint {
    /// Returns the agent's settings.
    pub(super) fn add_agent(&self, pod: &mut PodSpec, trainer: &str, replica: Replica) -> Settings {
        let shutdown = self.shutdown(pod, replica);
        let in_place =
            self.in_place(pod, trainer, replica.role).filter(|_| shutdown.timeout_seconds > 0);
        let containers = pod.containers.len() + pod.init_containers.iter().flatten().count() + 1;
        let security = pod.security_context.clone().unwrap_or_default();
        let Some(trainer) = pod.containers.iter_mut().find(|it| it.name == trainer) else {
            return Settings::default();
        };

        let mut installer = self.installer(trainer, &security);
        let mut settings = self.settings(trainer, containers, shutdown, replica);
        settings.code = (self.job.code.as_ref())
            .map(|it| code::add(it, trainer, pod.volumes.get_or_insert_default()));
        let is_ephemeral = |it: &&Volume| it.empty_dir.is_some() || it.ephemeral.is_some();
        let volumes_of_pod = pod.volumes.iter().flatten().filter(is_ephemeral);
        let ephemeral: Vec<_> = volumes_of_pod.map(|it| &it.name).collect();
        // The hook knows of `/dev/shm` without being told.
        settings.ephemeral_mounts = (trainer.volume_mounts.iter().flatten())
            .filter(|it| ephemeral.contains(&&it.name) && it.mount_path != "/dev/shm")
            .map(|it| it.mount_path.trim_end_matches('/').to_owned())
            .collect();
        settings.in_place = in_place.map(|mut it| {
            it.scratch.extend(settings.ephemeral_mounts.clone());
            in_place::add_next_values(trainer);
            it
        });
        settings.service = self.add_hosts(trainer, &mut installer, replica);
        // Probes don't start until the init containers are done, so a hold there can't trip them.
        if has_fatal_probe(trainer) {
            installer.env.get_or_insert_default().push(settings_variable(&settings));
            settings.hold_seconds = 0;
        }
        wrap(trainer, &settings, self.job.is_katib_trial);

        pod.init_containers.get_or_insert_default().insert(0, installer);
        pod.volumes.get_or_insert_default().extend(volumes());
        for name in &self.agent_image.pull_secrets {
            let secrets = pod.image_pull_secrets.get_or_insert_default();
            if !secrets.iter().any(|secret| secret.name == *name) {
                secrets.push(LocalObjectReference { name: name.clone() });
            }
        }
        settings
    }

    /// Raises the pod's grace period to cover the timeout.
    fn shutdown(&self, pod: &mut PodSpec, replica: Replica) -> Shutdown {
        let job = &self.job;
        if let Some(timeout) = job.shutdown.timeout_seconds {
            let grace = pod.termination_grace_period_seconds.unwrap_or(DEFAULT_GRACE);
            pod.termination_grace_period_seconds =
                Some(grace.max(i64::from(timeout) + TIME_TO_REPORT));
        }
        let mut in_step =
            job.replicas().filter(|&it| frameworks::duty(job, it) == Duty::SaveInStep);
        let ranks = (replica == job.chief).then(|| in_step.next()).flatten().map(|first| {
            let (before, after) = job.names.around_index(Role::Worker);
            let after = format!("{after}:{}", job.agent_port);
            Ranks { before, after, first: first.index, end: job.count(Role::Worker) }
        });
        Shutdown {
            duty: frameworks::duty(job, replica),
            timeout_seconds: shutdown_timeout(job, replica.role),
            exit_code: job.shutdown.exit_code,
            ranks,
            between_steps: job.shutdown.mode != ShutdownMode::AfterTimeout,
        }
    }

    fn settings(
        &self,
        trainer: &Container,
        containers: usize,
        shutdown: Shutdown,
        replica: Replica,
    ) -> Settings {
        let path = trainer.termination_message_path.as_deref().unwrap_or("/dev/termination-log");
        Settings {
            hold_seconds: frameworks::hold_seconds(&self.job),
            filters: match self.job.device_filters {
                _ if self.job.framework != Framework::TensorFlow => FilterMode::Disabled,
                DeviceFilters::Auto => FilterMode::Auto,
                DeviceFilters::Strict => FilterMode::Strict,
                DeviceFilters::Disabled => FilterMode::Disabled,
            },
            termination_path: Some(path.to_owned()),
            // The kubelet keeps 4 KiB for a container, and 12 KiB for a pod.
            termination_bytes: (12 * 1024 / containers).min(4 * 1024),
            port: self.job.agent_port,
            launch: frameworks::launch(&self.job, replica),
            uses_user_site: true,
            default_variables: frameworks::defaults(&self.job, replica, shutdown.timeout_seconds),
            shutdown,
            ..Settings::default()
        }
    }
}

/// How long a role's programs have to end, in seconds.
pub(crate) fn shutdown_timeout(job: &Job, role: Role) -> u32 {
    let pod = job.roles.get(&role).and_then(|it| it.template.spec.as_ref());
    let grace = pod.and_then(|it| it.termination_grace_period_seconds).unwrap_or(DEFAULT_GRACE);
    let usual = u32::try_from(grace.saturating_sub(TIME_TO_REPORT)).unwrap_or_default();
    job.shutdown.timeout_seconds.unwrap_or(usual)
}

/// The orders that a pod is created with.
pub(crate) fn first_orders(Job { watchdog, .. }: &Job) -> Orders {
    let timeouts = Timeouts {
        heartbeat: watchdog.heartbeat_timeout,
        first_step: watchdog.first_step_timeout,
        step: watchdog.step_timeout,
        exit: watchdog.exit_timeout,
    };
    Orders { timeouts, ..Orders::default() }
}

/// Katib joins a command's words with spaces, unless they begin `sh -c`, so its must stay as written.
fn wrap(trainer: &mut Container, settings: &Settings, keeps_command: bool) {
    let variables = trainer.env.get_or_insert_default();
    variables.push(settings_variable(settings));
    match &mut trainer.command {
        Some(command) if !command.is_empty() && !keeps_command => {
            command.splice(..0, [layout::AGENT, "run", "--"].map(String::from));
        }
        // Only the image knows its entrypoint, so the loader starts the agent from within it.
        _ => match variables.iter_mut().rfind(|it| it.name == "LD_AUDIT") {
            Some(EnvVar { value: Some(users), .. }) => *users = format!("{}:{users}", layout::SHIM),
            Some(_) => {}
            None => variables.push(variable("LD_AUDIT", layout::SHIM.to_owned())),
        },
    }
    trainer.volume_mounts.get_or_insert_default().extend(mounts());
    // For the times when the agent is killed along with the program.
    trainer.termination_message_policy.get_or_insert("FallbackToLogsOnError".to_owned());
}

fn settings_variable(settings: &Settings) -> EnvVar {
    variable(Settings::VARIABLE, settings.encode().replace('$', "$$"))
}

pub(super) fn mounts() -> [VolumeMount; 2] {
    [(AGENT, layout::HOME), (ORDERS, layout::ORDERS_DIRECTORY)].map(mount)
}

fn volumes() -> [Volume; 2] {
    let file = |path: &str, field_path| DownwardAPIVolumeFile {
        path: path.to_owned(),
        field_ref: Some(ObjectFieldSelector { api_version: None, field_path }),
        ..DownwardAPIVolumeFile::default()
    };
    let items = vec![
        file(layout::ORDERS_FILE, format!("metadata.annotations['{}']", Orders::ANNOTATION)),
        file(layout::UID_FILE, "metadata.uid".to_owned()),
    ];
    let orders = DownwardAPIVolumeSource { items: Some(items), ..Default::default() };
    [
        Volume { name: AGENT.to_owned(), empty_dir: Some(Default::default()), ..Volume::default() },
        Volume { name: ORDERS.to_owned(), downward_api: Some(orders), ..Volume::default() },
    ]
}

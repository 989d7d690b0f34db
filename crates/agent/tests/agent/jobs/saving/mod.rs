//! A planned stop loses no step, whichever trainer a script uses.

mod cut;
mod hugging_face;
mod keras;
mod lightning;
mod orbax;
mod random;
mod variants;

use std::cell::Cell;
use std::fs;
use std::path::PathBuf;

use muster_e2e::python::Environment;
use muster_protocol::{ExitReport, Save, Unsaved};
use nix::mount::{MsFlags, mount};
use nix::sched::{CloneFlags, unshare};
use nix::sys::signal::Signal::SIGTERM;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::Job;
use crate::pod::{Container, Ended};

/// A job whose pods share the volume `$OUT`. Until it is resumed, its steps are slow.
struct Run {
    job: Job,
    volume: TempDir,
    /// The last update of the attempt before.
    step: Cell<u64>,
}

impl Run {
    fn pytorch(workers: u32, script: &str) -> Self {
        Self::new(workers, script, json!({"framework": "PyTorch"}))
    }

    fn keras_2(python: Environment, options: &str) -> Self {
        let script = format!("python $E/keras_fit.py $OUT keras-2 {options}");
        let mut run = Self::new(2, &script, json!({}));
        run.job.python = python;
        run
    }

    fn keras_3(options: &str) -> Self {
        let script = format!("python $E/keras_fit.py $OUT {options}");
        Self::new(1, &script, json!({"framework": "JAX"})).env("KERAS_BACKEND", "jax")
    }

    fn orbax(workers: u32, options: &str) -> Self {
        let script = format!("python $E/orbax_loop.py $OUT {options}");
        Self::new(workers, &script, json!({"framework": "JAX"}))
    }

    fn new(workers: u32, script: &str, spec: Value) -> Self {
        let (job, volume) = (Job::new(workers, script, spec), TempDir::new().unwrap());
        // It moves only this thread. The mount is what tells a volume from a container's own files.
        unshare(CloneFlags::CLONE_NEWNS).unwrap();
        let none = None::<&str>;
        mount(none, "/", none, MsFlags::MS_REC | MsFlags::MS_PRIVATE, none).unwrap();
        mount(Some(volume.path()), volume.path(), none, MsFlags::MS_BIND, none).unwrap();
        let run = Self { job, volume, step: Cell::new(0) };
        let out = run.out();
        run.env("OUT", out.to_str().unwrap()).env("STEP_SECONDS", "0.1")
    }

    fn env(mut self, name: &str, value: &str) -> Self {
        self.set(name, value);
        self
    }

    fn set(&mut self, name: &str, value: &str) -> &mut Self {
        self.job.pods.iter_mut().for_each(|(_, all)| drop(all.insert(name.into(), value.into())));
        self
    }

    fn within(mut self, timeout_seconds: u32) -> Self {
        for (pod, _) in &mut self.job.pods {
            pod.settings.shutdown.timeout_seconds = timeout_seconds;
        }
        self
    }

    fn out(&self) -> PathBuf {
        self.volume.path().join("out")
    }

    /// The names in `$OUT`, or in a folder of it.
    fn listing(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.out().join(folder)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs an attempt until the chief has logged `cue`, and evicts a pod. Returns the chief.
    fn evict_at(&self, cue: &str) -> Ended {
        let pods = self.job.start_all();
        pods[0].until_logged(cue);
        evict(pods).swap_remove(0)
    }

    /// The same, where no update may be lost.
    #[track_caller]
    fn save_at(&self, cue: &str) -> ExitReport {
        self.assert_saved(self.evict_at(cue))
    }

    #[track_caller]
    fn assert_saved(&self, chief: Ended) -> ExitReport {
        let (steps, report) = (chief.steps(), chief.report.clone().unwrap());
        assert_eq!((report.save, steps[0]), (Some(Save::Done), self.step.get() + 1), "{chief:#?}");
        chief.assert_never_left_its_loop();
        self.step.set(*steps.last().unwrap());
        report
    }

    /// Lets it train to its end. Returns the digest of its weights.
    #[track_caller]
    fn finish(&mut self) -> String {
        for name in ["STEP", "SAVE", "EVALUATION", "COPY"] {
            self.set(&format!("{name}_SECONDS"), "0");
        }
        let ended: Vec<_> = self.job.start_all().into_iter().map(Container::wait).collect();
        ended.iter().for_each(|it| it.succeeded_with("finished with"));
        assert_eq!(ended[0].steps()[0], self.step.get() + 1, "{:#?}", ended[0]);
        ended[0].after("finished with ").next().unwrap().to_owned()
    }

    #[track_caller]
    fn assert_ends_as_if_undisturbed(&mut self) {
        let resumed = self.finish();
        fs::remove_dir_all(self.out()).unwrap();
        self.step.set(0);
        assert_eq!(resumed, self.finish());
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let _ = nix::mount::umount2(self.volume.path(), nix::mount::MntFlags::MNT_DETACH);
    }
}

/// The last pod hears first, and the rest once the operator would have noticed.
fn evict(pods: Vec<Container>) -> Vec<Ended> {
    let (evicted, others) = pods.split_last().unwrap();
    evicted.signal(SIGTERM);
    if !others.is_empty() {
        evicted.until_heartbeat("a lame pod", |it| it.lame);
    }
    others.iter().for_each(|pod| pod.signal(SIGTERM));
    pods.into_iter().map(Container::wait).collect()
}

impl Ended {
    /// What follows `start` on each line that has it.
    fn after<'a>(&'a self, start: &'a str) -> impl Iterator<Item = &'a str> {
        self.stdout.lines().filter_map(move |line| line.strip_prefix(start))
    }

    fn steps(&self) -> Vec<u64> {
        self.after("step ").map(|it| it.parse().unwrap()).collect()
    }

    #[track_caller]
    fn assert_never_left_its_loop(&self) {
        let signs = ["training ended", "finished with", "killing the program", "is not watched"];
        let log = format!("{}{}", self.stdout, self.stderr);
        assert!(!signs.iter().any(|it| log.contains(it)), "{log}");
    }

    fn outcome(&self) -> (Save, Option<Unsaved>) {
        let report = self.report.as_ref().unwrap();
        (report.save.unwrap(), report.unsaved)
    }
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn every_ranks_own_handler_runs_at_the_same_step() {
    let spec = json!({"framework": "PyTorch", "pytorch": {"processesPerReplica": 2}});
    let job = Job::new(2, "torchrun $P/flagged.py", spec);
    let pods = job.start_all();
    pods[0].until_logged("step 5");
    let ended = evict(pods);
    let saves: Vec<_> = ended.iter().flat_map(|it| it.after("saved at ")).collect();
    assert!(saves.len() == 4 && saves.iter().all(|it| *it == saves[0]), "{ended:#?}");
    assert_eq!(ended[0].outcome(), (Save::OwnHandler, None));
}

//! `cargo xtask demo`: one job trains on every GPU, and a second gets them when the chief exits.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use muster_e2e::Cluster;
use muster_e2e::example::{Example, losses};
use muster_e2e::process::{Run, step};
use muster_e2e::wait;

const NAMESPACE: &str = "muster-demo";
const FIRST: &str = "parameter-server";
const NEXT: &str = "hello";
const GPUS_PER_WORKER: u32 = 2;
const NEXT_WORKERS: usize = 2;
const TIMEOUT: Duration = Duration::from_secs(180);

/// Kubernetes records a container's end to the second, and a log line to the nanosecond. So a
/// shell prints this the moment that Python has exited.
const EXITED: &str = "python has exited";

pub fn run(cluster: &Cluster) -> Result<()> {
    let demo = Demo { cluster };
    demo.remove_namespace()?;
    demo.kubectl(&["create", "namespace", NAMESPACE])?;
    demo.tell_story()?;
    demo.remove_namespace()
}

struct Demo<'a> {
    cluster: &'a Cluster,
}

impl Demo<'_> {
    fn tell_story(&self) -> Result<()> {
        step(&format!("Applying examples/{FIRST}.yaml, with two GPUs a worker: all four"), || {
            let marks_its_exit = format!(r#""$@"; code=$?; echo {EXITED}; exit $code"#);
            self.apply(Example::load(FIRST)?.wrapped_in(&["sh", "-c", &marks_its_exit, "sh"])?)?;
            self.wait_for(FIRST, "Running")
        })?;
        step(&format!("Applying examples/{NEXT}.yaml, which has to wait for those GPUs"), || {
            self.apply(Example::load(NEXT)?)?;
            let unschedulable = || Ok(self.event_times("FailedScheduling")?.pop());
            wait::until("the scheduler to find no free GPU", TIMEOUT, unschedulable)?;
            self.show(&["get", "pods"])
        })?;
        let exited = step("Training. The workers and the ps will never exit", || self.train())?;
        let bound = step("The chief has exited, so Muster clears the rest away", || {
            self.wait_for(FIRST, "Released")?;
            self.wait_for(NEXT, "Succeeded")?;
            self.show(&["get", "trainingjobs,pods"])?;
            let mut bindings = wait::until("the scheduler's events", TIMEOUT, || {
                Ok(Some(self.event_times("Scheduled")?).filter(|all| all.len() == NEXT_WORKERS))
            })?;
            bindings.pop().context("no pod was bound")
        })?;

        let seconds = bound.duration_since(exited).as_secs_f64();
        println!(
            "\nThe next job had all four GPUs {seconds:.2} s after the chief exited.\n\n  \
             from {exited:.3}  the chief's Python process ended (the time of the next log line)\n  \
             to   {bound:.3}  the last waiting pod was bound (the time of the scheduler's event)\n\n\
             The GPUs are advertised, not real: the scheduler counts them, and the model trains \
             on the CPU."
        );
        Ok(())
    }

    /// Shows the chief's log as it is written, and returns when its program exited.
    fn train(&self) -> Result<Timestamp> {
        let chief = format!("{FIRST}-chief-0");
        let mut shown = 0;
        let log = wait::until("the chief to exit", TIMEOUT, || {
            let log = self.kubectl(&["logs", &chief, "--timestamps"])?;
            let texts = log.lines().filter_map(|line| Some(line.split_once(' ')?.1));
            for epoch in texts.filter(|text| text.starts_with("epoch")).skip(shown) {
                println!("    {epoch}");
                shown += 1;
            }
            Ok(log.contains(EXITED).then_some(log))
        })?;
        let fell = matches!(losses(&log)[..], [first, .., last] if last < first);
        ensure!(fell, "the loss did not fall. The chief's log:\n{log}");
        let exit = log.lines().find(|line| line.ends_with(EXITED));
        Ok(exit.and_then(|line| line.split(' ').next()).context("no exit in the log")?.parse()?)
    }

    /// When the scheduler gave that reason for the next job's pods, in order.
    fn event_times(&self, reason: &str) -> Result<Vec<Timestamp>> {
        let events = self.kubectl(&[
            "get",
            "events",
            &format!("--field-selector=reason={reason}"),
            r#"--output=jsonpath={range .items[*]}{.involvedObject.name} {.eventTime}{"\n"}{end}"#,
        ])?;
        let events = events.lines().filter_map(|line| line.strip_prefix(NEXT)?.split_once(' '));
        let mut times = events.map(|(_, time)| time.parse()).collect::<Result<Vec<_>, _>>()?;
        times.sort();
        Ok(times)
    }

    fn apply(&self, example: Example) -> Result<()> {
        let manifest = example.with_gpus_per_worker(GPUS_PER_WORKER)?.manifest();
        let mut apply = self.cluster.kubectl();
        print_indented(&apply.args(["--namespace", NAMESPACE, "apply", "-f-"]).feed(&manifest)?);
        Ok(())
    }

    fn wait_for(&self, job: &str, condition: &str) -> Result<()> {
        let job = format!("trainingjob/{job}");
        let timeout = format!("--timeout={}s", TIMEOUT.as_secs());
        let waited =
            self.kubectl(&["wait", &job, &format!("--for=condition={condition}"), &timeout]);
        if waited.is_err() {
            self.show(&["get", "trainingjobs,pods", "--output=wide"])?;
        }
        waited.map(drop)
    }

    fn remove_namespace(&self) -> Result<()> {
        self.kubectl(&["delete", "namespace", NAMESPACE, "--ignore-not-found"]).map(drop)
    }

    fn show(&self, args: &[&str]) -> Result<()> {
        print_indented(&format!("$ kubectl {}\n{}", args.join(" "), self.kubectl(args)?));
        Ok(())
    }

    fn kubectl(&self, args: &[&str]) -> Result<String> {
        self.cluster.kubectl().args(["--namespace", NAMESPACE]).args(args).read()
    }
}

fn print_indented(text: &str) {
    text.lines().for_each(|line| println!("    {line}"));
}

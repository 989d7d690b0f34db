//! A save that is cut leaves the script resuming from its previous checkpoint.

use std::fs;

use muster_protocol::{Save, Unsaved};
use nix::sys::signal::Signal::{SIGKILL, SIGTERM};
use nix::sys::signal::kill;
use nix::unistd::Pid;

use super::{Run, evict};
use crate::pod::{Container, status_of};

/// As when the kubelet or the kernel ends the container. The agent gets no chance to tidy up.
fn kill_container(pod: &Container) {
    let pids = fs::read_dir("/proc").unwrap().flatten();
    let pids: Vec<i32> = pids.filter_map(|it| it.file_name().to_str()?.parse().ok()).collect();
    let mut family = vec![pod.child.id().cast_signed()];
    for index in 0.. {
        let Some(parent) = family.get(index).map(i32::to_string) else { break };
        family.extend(pids.iter().filter(|it| status_of(it, "PPid").as_ref() == Some(&parent)));
    }
    for pid in family {
        let _ = kill(Pid::from_raw(pid), SIGKILL);
    }
}

/// `slow` is the variable that makes a save slow, and `cue` what the script logs in the middle of it.
fn assert_survives_cut_saves(run: Run, slow: &str, cue: &str) {
    run.save_at("step 3\n");
    let next = format!("step {}\n", run.step.get() + 2);
    let mut run = run.env(slow, "100").within(6);
    assert_eq!(run.evict_at(&next).outcome(), (Save::TimedOut, None));

    let pods = run.job.start_all();
    pods[0].until_logged(&next);
    pods.iter().for_each(|pod| pod.signal(SIGTERM));
    pods[0].until_logged(cue);
    pods.iter().for_each(kill_container);
    drop(pods);
    run.finish();
    let left = fs::read_dir(run.volume.path()).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(left.collect::<Vec<_>>(), ["out"]);
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn hugging_face_resumes_from_before_a_save_that_timed_out_or_was_killed() {
    let run = Run::pytorch(1, "python $E/hugging_face.py $OUT");
    assert_survives_cut_saves(run, "SAVE_SECONDS", "saving");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn lightning_resumes_from_before_a_save_that_timed_out_or_was_killed() {
    let run = Run::pytorch(
        1,
        "PYTHONPATH=$PYTHONPATH:$P/slow_storage python $E/lightning_fit.py $OUT pickle",
    );
    assert_survives_cut_saves(run, "COPY_SECONDS", "copying");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn keras_resumes_from_before_a_save_that_timed_out_or_was_killed() {
    assert_survives_cut_saves(Run::keras_3(""), "SAVE_SECONDS", "saving");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_a_sharded_save_resumes_from_before_one_that_timed_out_or_was_killed() {
    let run = Run::pytorch(2, "python $E/lightning_fit.py $OUT sharded");
    assert_survives_cut_saves(run, "SAVE_SECONDS", "saving");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_orbax_resumes_from_before_a_save_that_timed_out_or_was_killed() {
    assert_survives_cut_saves(Run::orbax(1, ""), "SAVE_SECONDS", "saving");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_trainers_own_save_that_outlasts_the_timeout_is_moved_out_of_the_way() {
    let mut run = Run::pytorch(1, "python $E/hugging_face.py $OUT")
        .env("SAVE_EVERY", "5")
        .env("SAVE_SECONDS", "100")
        .within(4);
    assert_eq!(run.evict_at("saving 5").outcome(), (Save::TimedOut, None));
    assert_eq!(run.listing(""), [""; 0]);
    run.set("SAVE_EVERY", "1000").finish();
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn saves_that_are_too_slow_or_die_with_the_pod_are_told_of_early_and_none_is_begun() {
    let run = Run::keras_3("").env("OUT", "out").env("SAVE_SECONDS", "5").within(6);
    let pods = run.job.start_all();
    pods[0].until_logged("step 42\n");
    let risks = pods[0].until_heartbeat("a risk", |it| it.save_risks.is_some()).save_risks.unwrap();
    assert_eq!(risks.ephemeral_path.map(Into::into), Some(pods[0].pod.path("out/backup")));
    assert!(risks.too_slow.is_some_and(|it| it.save_seconds >= 5 && it.timeout_seconds == 6));

    let chief = evict(pods).swap_remove(0);
    assert_eq!(chief.outcome(), (Save::Impossible, Some(Unsaved::TooSlow)));
    assert_eq!(chief.after("saving ").count(), 1);
}

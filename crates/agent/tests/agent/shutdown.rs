//! Saving before going, between real agents on loopback.

use std::io::Write;
use std::net::TcpListener;
use std::thread;

use muster_protocol::{
    Coordinator, Duty, ExitReport, Halt, InPlace, Orders, Ranks, Save, Timeouts,
};
use nix::sys::signal::Signal::SIGTERM;

use crate::pod::{Container, Ended, FOR_EVER, Pod};

/// Saves when it is asked to, and takes until the test writes `disk`.
const SAVER: &str = "tell can-save 'step 41'; await now agent/run/checkpoint; echo saving
                     await . disk; tell 'step 42' $(cat disk) 'step 43'; sleep 300";

fn with_duty(duty: Duty) -> Pod {
    let mut pod = Pod::listening(&format!("{duty:?}"));
    pod.settings.shutdown.duty = duty;
    pod
}

fn follower(duty: Duty, chief: &Pod) -> Pod {
    let pod = with_duty(duty);
    let coordinator = Coordinator { address: chief.address(), pod_uid: "Save".into() };
    pod.order(&Orders { serial: 1, coordinator: Some(coordinator), ..Orders::default() });
    pod
}

fn two_ranks() -> (Pod, Pod) {
    let mut chief_pod = with_duty(Duty::Save);
    let worker_pod = follower(Duty::SaveInStep, &chief_pod);
    let port = worker_pod.settings.port.into();
    chief_pod.settings.shutdown.ranks = Some(Ranks {
        before: "localhost:".into(),
        after: String::new(),
        first: port,
        end: port + 1,
    });
    (chief_pod, worker_pod)
}

fn start_saver<'a>(pod: &'a Pod, script: &str) -> Container<'a> {
    let container = pod.start(&mut pod.speaking_shell(script));
    container.until_heartbeat("a saver", |it| it.save == Save::Possible);
    container
}

fn start_idler(pod: &Pod) -> Container<'_> {
    let container = pod.start(&mut pod.shell(&format!("echo up; exec {FOR_EVER}")));
    container.until_logged("up");
    container
}

fn outcome(ended: Ended) -> (i32, Option<Save>) {
    (ended.code, ended.report.unwrap().save)
}

#[test]
fn an_evicted_ps_outlives_the_chiefs_save() {
    let chief_pod = with_duty(Duty::Save);
    let ps_pod = follower(Duty::Stay, &chief_pod);
    let (chief, mut ps) = (start_saver(&chief_pod, SAVER), start_idler(&ps_pod));
    ps.signal(SIGTERM);
    ps.until_heartbeat("a lame ps", |it| it.lame);
    chief.signal(SIGTERM);
    // A repeat doesn't cut the save short.
    chief.until_logged("saving").signal(SIGTERM);
    chief.until_heartbeat("the save", |it| it.lame && it.save == Save::UnderWay);
    assert_eq!(ps.child.try_wait().unwrap(), None);

    chief_pod.write("disk", "saved");
    let ended = chief.wait();
    assert_eq!(ended.report.as_ref().unwrap().step, Some(42));
    assert_eq!(outcome(ended), (143, Some(Save::Done)));
    assert_eq!(outcome(ps.wait()), (143, None));
}

#[test]
fn a_save_that_fails_or_runs_out_of_time_is_reported() {
    for (disk, timeout, expected) in
        [("save-failed", 0, (143, Some(Save::Failed))), ("", 1, (137, Some(Save::TimedOut)))]
    {
        let mut pod = with_duty(Duty::Save);
        pod.settings.shutdown.timeout_seconds = timeout;
        pod.write("disk", disk);
        let chief = start_saver(&pod, SAVER);
        chief.signal(SIGTERM);
        assert_eq!(outcome(chief.wait()), expected);
    }
}

#[test]
fn a_program_with_its_own_handler_gets_the_signal_at_once() {
    let pod = with_duty(Duty::Save);
    let chief = pod.start(&mut pod.speaking_python(
        "signal.signal(signal.SIGTERM, lambda *_: os._exit(9))\n\
         beat(saver=True, steps=1); print('up'); time.sleep(300)",
    ));
    chief.until_logged("up").signal(SIGTERM);
    assert_eq!(outcome(chief.wait()), (9, Some(Save::OwnHandler)));
}

#[test]
fn a_program_that_carries_on_is_killed_and_only_then_gets_the_chosen_code() {
    let mut pod = with_duty(Duty::Go);
    (pod.settings.shutdown.timeout_seconds, pod.settings.shutdown.exit_code) = (1, Some(75));
    assert_eq!(pod.run(&mut pod.shell("exit 2")).code, 2);
    let container = pod.start(&mut pod.shell(&format!("trap '' TERM; echo up; {FOR_EVER}")));
    container.until_logged("up").signal(SIGTERM);
    assert_eq!(outcome(container.wait()), (75, None));
}

#[test]
fn a_ps_does_not_stay_for_a_chief_that_is_gone_replaced_or_making_no_sense() {
    let goes = |chief: &Pod| {
        let pod = follower(Duty::Stay, chief);
        let ps = start_idler(&pod);
        ps.signal(SIGTERM);
        assert_eq!(ps.wait().code, 143);
    };
    let gone = with_duty(Duty::Save);
    goes(&gone);

    let stranger = Pod::listening("somebody else");
    let _running = start_saver(&stranger, SAVER);
    goes(&stranger);

    // It says nothing to the first client, and too much to the others.
    let listener = TcpListener::bind(gone.address()).unwrap();
    thread::spawn(move || {
        let _silence = listener.accept();
        for mut client in listener.incoming().flatten() {
            while client.write_all(&[b'{'; 4096]).is_ok() {}
        }
    });
    goes(&gone);
}

#[test]
fn all_reduce_ranks_save_at_the_highest_fence() {
    let rank = |fence: u32| {
        format!(
            "tell can-save 'step 1'; await fence agent/run/checkpoint; tell 'fence {fence}'
             await at agent/run/checkpoint; cat agent/run/checkpoint; tell saved"
        )
    };
    let (chief_pod, worker_pod) = two_ranks();
    let ranks = [start_saver(&worker_pod, &rank(8)), start_saver(&chief_pod, &rank(7))];
    for rank in &ranks {
        rank.signal(SIGTERM);
        rank.until_heartbeat("a lame rank", |it| it.lame);
    }
    for ended in ranks.map(Container::wait) {
        assert_eq!(ended.stdout, "at 8\n");
        assert_eq!(outcome(ended), (0, Some(Save::Done)));
    }
}

/// A trainer that has made one step, and then only does this.
fn start_trainer<'a>(pod: &'a Pod, waiting: &str) -> Container<'a> {
    let beat = "beat(saver=True, saver_world=2, steps=1, phase='running')";
    let script = format!(
        "while True:\n {beat}; end = time.time() + 0.2\n while time.time() < end: {waiting}"
    );
    let container = pod.start(&mut pod.speaking_python(&script));
    container.until_heartbeat("a saver", |it| it.save == Save::Possible);
    container
}

/// Were a common step waited for, the test would give up first.
fn patient_ranks() -> (Pod, Pod) {
    let (mut chief, worker) = two_ranks();
    (chief.settings.shutdown.timeout_seconds, chief.settings.shutdown.between_steps) = (3000, true);
    (chief, worker)
}

/// A program that goes on beating is never found stalled by these.
const FROZEN_ONLY: Timeouts = Timeouts { heartbeat: 4, first_step: 0, step: 0, exit: 0 };

fn reusable_ranks() -> (Pod, Pod) {
    let (mut chief, worker) = patient_ranks();
    chief.settings.in_place =
        Some(InPlace { attempt: 1, standby_seconds: 300, ..InPlace::default() });
    (chief, worker)
}

fn halt_for_a_fault(container: &Container, timeouts: Timeouts) -> Option<Save> {
    let halt = Some(Halt { time: 0, after_fault: true });
    container.pod.order(&Orders {
        serial: 1,
        attempt: Some(1),
        halt,
        timeouts,
        ..Orders::default()
    });
    let exit = container.until_heartbeat("the program's end", |it| it.exit.is_some()).exit;
    ExitReport::split(&exit.unwrap().message).0.unwrap().save
}

#[test]
fn an_idle_chief_waits_for_no_step_of_a_rank_that_is_hung() {
    let (chief_pod, worker_pod) = patient_ranks();
    let [chief, worker] = [&chief_pod, &worker_pod].map(|it| start_trainer(it, "time.sleep(0.2)"));
    let coordinator = Some(Coordinator { address: chief_pod.address(), pod_uid: "Save".into() });
    let timeouts = Timeouts { step: 1, ..FROZEN_ONLY };
    chief_pod.order_timeouts(FROZEN_ONLY);
    worker_pod.order(&Orders { serial: 2, coordinator, timeouts, ..Orders::default() });
    worker.until_heartbeat("a stall", |it| it.stall.is_some());
    chief.signal(SIGTERM);
    chief.until_heartbeat("a lame chief", |it| it.lame);
    worker.signal(SIGTERM);
    assert_eq!(outcome(chief.wait()), (143, Some(Save::Impossible)));
}

#[test]
fn nor_does_one_that_spins_once_it_is_halted_for_a_fault() {
    let (chief_pod, worker_pod) = reusable_ranks();
    let (chief, _worker) =
        (start_trainer(&chief_pod, "pass"), start_trainer(&worker_pod, "time.sleep(0.2)"));
    assert_eq!(halt_for_a_fault(&chief, FROZEN_ONLY), Some(Save::Impossible));
}

#[test]
fn a_chief_that_trains_on_without_the_hung_worker_still_saves() {
    let script = "tell can-save 'step 1'; await fence agent/run/checkpoint; tell 'fence 2'
                  await at agent/run/checkpoint; tell saved; sleep 300";
    let (chief_pod, worker_pod) = reusable_ranks();
    let (chief, worker) = (start_saver(&chief_pod, script), start_idler(&worker_pod));
    worker.signal(SIGTERM);
    worker.until_heartbeat("a lame worker", |it| it.lame);
    let timeouts = Timeouts { heartbeat: 0, step: 600, ..FROZEN_ONLY };
    assert_eq!(halt_for_a_fault(&chief, timeouts), Some(Save::Done));
}

//! The watchdog's rounds and the stacks. Its rules are tested in `src/watchdog`.

use std::process::Command;

use muster_e2e::process::Run;
use muster_protocol::{Heartbeat, StallKind, Timeouts};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::pod::{Container, FOR_EVER, Pod};

const OFF: Timeouts = Timeouts { heartbeat: 0, first_step: 0, step: 0, exit: 0 };

/// With the real hook.
const HANGS: &str = r#"
import muster, os, time
def wait_for_data():
    while not os.path.exists("data"):
        time.sleep(0.1)
muster.report(step=1, total=9)
muster.report(step=2)
wait_for_data()
for step in range(3, 10):
    muster.report(step=step)
time.sleep(300)
"#;

fn watched(timeouts: Timeouts) -> Pod {
    let pod = Pod::listening("uid");
    pod.order_timeouts(timeouts);
    pod
}

/// A beat may take longer than the timeout, so that is set once the last step has been heard of.
fn hung<'a>(pod: &'a Pod, script: &str) -> Container<'a> {
    let container = pod.start(pod.agent("python3").args(["-c", script]));
    container.until_heartbeat("step 2", |it| it.progress.as_ref().is_some_and(|it| it.step == 2));
    pod.order_timeouts(Timeouts { step: 1, ..OFF });
    container
}

fn until_stall(container: &Container, kind: Option<StallKind>) -> Heartbeat {
    container
        .until_heartbeat(&format!("{kind:?}"), |it| it.stall.as_ref().map(|it| it.kind) == kind)
}

fn stacks(pod: &Pod) -> Command {
    let mut command = pod.command(pod.path("agent/muster-agent"));
    command.arg("stacks");
    command
}

#[test]
fn a_stall_is_logged_once_with_stacks_and_clears_when_work_resumes() {
    let pod = watched(OFF);
    let container = hung(&pod, HANGS);
    container.until_heartbeat("a stall", |it| it.stall.as_ref().is_some_and(|it| it.seconds >= 3));
    let log = container.until_logged("in wait_for_data").log();
    assert_eq!(log.matches("muster: stalled: the program has made no step for").count(), 1);

    let on_request = stacks(&pod).read().unwrap();
    assert_eq!(on_request.matches("in wait_for_data").count(), 1, "{on_request}");
    pod.write("data", "");
    until_stall(&container, None);
}

#[test]
fn stacks_are_no_work_however_large_and_however_often_they_are_asked_for() {
    const DEEP_THREADS: &str = "import threading, time\n\
        def descend(depth): descend(depth - 1) if depth else time.sleep(300)\n\
        for _ in range(20): threading.Thread(target=descend, args=[90]).start()";
    let pod = watched(OFF);
    let container = hung(&pod, &[DEEP_THREADS, HANGS].concat());
    until_stall(&container, Some(StallKind::NoStep));
    for _ in 0..5 {
        assert!(stacks(&pod).read().unwrap().len() > 50_000);
    }
    container.until_heartbeat("a stall", |it| it.stall.as_ref().is_some_and(|it| it.seconds >= 6));
    assert_eq!(container.log().matches("muster: stalled:").count(), 1);
}

/// A signal's handler would read frames as another thread pops them, and could crash.
#[test]
fn stacks_come_from_the_hooks_own_thread_unless_a_native_call_holds_the_gil() {
    for (wait, by_the_hook) in [("time.sleep(300)", true), ("ctypes.PyDLL(None).pause()", false)] {
        let pod = watched(OFF);
        let script = format!(
            "import ctypes, muster, time; muster.report(step=1)\n\
             print('up', flush=True)\nwhile True: {wait}"
        );
        let container = pod.start(pod.agent("python3").args(["-c", &script]));
        container.until_logged("up").until("stacks from that thread", || {
            let answer = stacks(&pod).read().ok().filter(|it| it.contains("<module>"))?;
            let current = answer.split_once("Current thread")?.1.split("\n\n").next()?;
            (current.contains("in answer") == by_the_hook).then_some(())
        });
    }
}

#[test]
fn a_process_without_a_handler_is_not_signalled_for_its_stacks() {
    let pod = watched(OFF);
    let script = format!("touch agent/run/stacks-$$-47; echo up; exec {FOR_EVER}");
    let container = pod.start(&mut pod.shell(&script));
    container.until_logged("up");
    let output = stacks(&pod).output().unwrap();
    assert_eq!((output.status.code(), &*output.stdout), (Some(1), &b""[..]));
    container.signal(Signal::SIGTERM);
    assert_eq!(container.wait().code, 143);
}

#[test]
fn stacks_never_go_into_a_file_that_has_taken_their_descriptor() {
    let pod = watched(OFF);
    // The second holds Python's lock, so the hook can't open its file again.
    for (wait, has_stacks) in [("time.sleep(300)", true), ("ctypes.PyDLL(None).sleep(300)", false)]
    {
        let script = format!(
            "import ctypes, muster, os, sys, time; muster.report(step=1); sys.setswitchinterval(9)\n\
             os.closerange(3, 4096); data = open('data', 'w')\n\
             for _ in range(950): os.dup(data.fileno())\n\
             print('up', flush=True); {wait}"
        );
        let container = pod.start(pod.agent("python3").args(["-c", &script]));
        let ask = || String::from_utf8(stacks(&pod).output().unwrap().stdout).unwrap();
        container.until_logged("up").until("stacks", || {
            let answer = ask();
            assert_eq!(pod.read("data"), "");
            (answer.contains("<module>") || !has_stacks).then_some(())
        });
    }
}

#[test]
fn a_stopped_program_is_frozen_until_it_goes_on_and_can_still_be_told_to_go() {
    let pod = watched(Timeouts { heartbeat: 1, ..OFF });
    let container = pod.start(&mut pod.shell(&format!("echo $$; exec {FOR_EVER}")));
    let program = Pid::from_raw(container.until("its pid", || container.log().trim().parse().ok()));
    for (signal, stall) in [
        (Signal::SIGSTOP, Some(StallKind::Frozen)),
        (Signal::SIGCONT, None),
        (Signal::SIGSTOP, Some(StallKind::Frozen)),
    ] {
        kill(program, signal).unwrap();
        until_stall(&container, stall);
    }
    container.signal(Signal::SIGTERM);
    assert_eq!(container.wait().code, 143);
}

#[test]
fn silence_is_no_stall_while_the_process_works_or_the_agent_is_frozen_too() {
    let pod = watched(Timeouts { heartbeat: 1, ..OFF });
    let container = pod.start(&mut pod.speaking_python(
        r#"
beat()
began = time.time()
while time.time() - began < 4: pass
os.kill(os.getppid(), signal.SIGSTOP)
time.sleep(4)
os.kill(os.getppid(), signal.SIGCONT)
time.sleep(0.6)
print("thawed")
time.sleep(300)"#,
    ));
    let log = container.until_logged("stalled").pod.read("stdout");
    assert_eq!(log, "thawed\n");
    until_stall(&container, Some(StallKind::Frozen));
}

#[test]
fn a_framework_that_sits_idle_without_the_hook_is_named() {
    let pod = watched(Timeouts { first_step: 1, ..OFF });
    pod.write("_pywrap_tensorflow_internal.so", "stands in for the library");
    let script = "import mmap; file = open('_pywrap_tensorflow_internal.so', 'r+')\n\
                  mapped = mmap.mmap(file.fileno(), 0); time.sleep(300)";
    until_stall(&pod.start(&mut pod.speaking_python(script)), Some(StallKind::HookNotLoaded));
}

#[test]
fn a_finished_program_ends_with_its_own_code_even_behind_a_shell() {
    let pod = watched(Timeouts { exit: 1, ..OFF });
    pod.write(
        "train.py",
        "import muster, sys, threading; muster.report(step=1)\n\
         threading.Thread(target=threading.Event().wait, name='feeder').start()\n\
         sys.exit(int(sys.argv[1]))",
    );
    let ended = pod.run(&mut pod.shell("python3 train.py 0 && echo next && python3 train.py 3"));
    assert_eq!((ended.code, &*ended.stdout, ended.told_to_go()), (3, "next\n", false));
    assert_eq!(ended.report.unwrap().leftover_threads.as_deref(), Some("feeder"));
}

#[test]
fn a_finished_program_that_does_not_exit_when_asked_is_killed() {
    let pod = watched(Timeouts { exit: 1, ..OFF });
    let script = "tell(f'ended {os.getpid()} 3 feeder'); time.sleep(300)";
    assert_eq!(pod.run(&mut pod.speaking_python(script)).code, 3);
}

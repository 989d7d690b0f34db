//! Being told to go.

use std::process::Stdio;

use nix::sys::signal::Signal;

use crate::pod::{Ended, FOR_EVER, Pod, poll, status_of};

/// Stands in for a trainer that saves on SIGTERM, and needs its data loader to do so.
const SAVER: &str = r#"
import signal, subprocess, sys, time
loader = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
def save(*_):
    time.sleep(0.3)
    print(loader.communicate(b"saved")[0].decode())
    sys.exit(42)
signal.signal(signal.SIGTERM, save)
print("up", flush=True)
time.sleep(300)
"#;

fn terminate(script: &str) -> Ended {
    let pod = Pod::new();
    pod.write("saver.py", SAVER);
    let container = pod.start(&mut pod.shell(script));
    container.until_logged("up").signal(Signal::SIGTERM);
    let ended = container.wait();
    assert!(ended.told_to_go());
    ended
}

#[test]
fn a_program_that_saves_keeps_its_helpers_and_its_exit_code() {
    let ended = terminate("exec python3 saver.py");
    assert_eq!((ended.code, &*ended.stdout), (42, "up\nsaved\n"));
}

#[test]
fn a_wrapper_does_not_cost_the_program_its_signal_or_its_time_to_save() {
    let launcher =
        r#"exec python3 -c 'import subprocess; subprocess.call(["python3", "saver.py"])'"#;
    for script in
        ["python3 saver.py; echo next", "sh -c 'python3 saver.py; echo next'; echo next", launcher]
    {
        let ended = terminate(script);
        assert_eq!((ended.code, &*ended.stdout), (143, "up\nsaved\n"), "{script}");
    }
}

#[test]
fn a_shell_that_traps_the_signal_does_not_keep_it_from_its_foreground_command() {
    let ended = terminate("trap 'exit 5' TERM; python3 saver.py");
    assert_eq!((ended.code, &*ended.stdout), (5, "up\nsaved\n"));
}

#[test]
fn a_pipeline_carries_what_the_program_logs_while_it_saves() {
    for script in [
        "python3 saver.py | tee log",
        "python3 saver.py 2>&1 | cat | while read -r line; do echo $line; done",
        "yes | python3 saver.py | tee log",
        "exec bash -c 'exec > >(tee log); python3 saver.py; echo next'",
    ] {
        let ended = terminate(script);
        assert_eq!((ended.code, &*ended.stdout), (143, "up\nsaved\n"), "{script}");
    }
}

#[test]
fn the_end_of_a_pipeline_that_does_not_end_by_itself_is_signalled_too() {
    let script = format!("trap 'exit 5' TERM; {FOR_EVER} | (sleep 0.2; echo up; exec {FOR_EVER})");
    assert_eq!(terminate(&script).code, 5);
}

#[test]
fn a_child_that_ignores_the_signal_is_killed() {
    let ended = terminate(&format!(r#"sh -c 'trap "" TERM; echo $$ up; exec {FOR_EVER}' & wait"#));
    let child = ended.stdout.split(' ').next().unwrap();
    let is_gone = || status_of(child, "State").is_none_or(|state| state.starts_with('Z'));
    assert!(poll(|| is_gone().then_some(())).is_some());
}

#[test]
fn exit_zero_after_any_stop_signal_is_reported_as_told_to_go() {
    let pod = Pod::new();
    for signal in [Signal::SIGTERM, Signal::SIGINT, Signal::SIGQUIT] {
        let container = pod.start(&mut pod.exiting_on(signal, 0));
        container.until_logged("up").signal(signal);
        let ended = container.wait();
        assert_eq!((ended.code, ended.told_to_go()), (0, true), "{signal}");
    }
}

#[test]
fn a_script_that_signals_its_own_group_or_parent_was_not_told_to_go() {
    let pod = Pod::new();
    for target in ["0", "$PPID"] {
        let script = format!("trap 'exit 0' TERM; kill {target}; while :; do sleep 0.02; done");
        let ended = pod.run(&mut pod.shell(&script));
        assert_eq!((ended.code, ended.told_to_go()), (0, false), "kill {target}");
    }
}

#[test]
fn a_stalled_log_holds_up_neither_the_signal_nor_the_exit() {
    let pod = Pod::new();
    // More than one pipe holds and less than two, so the agent is left with output to write.
    let script = format!("head -c 100000 /dev/zero; touch stalled; exec {FOR_EVER}");
    let container = pod.start_as_is(pod.shell(&script).stdout(Stdio::piped()));
    container.until("the log to fill", || pod.path("stalled").exists().then_some(()));
    container.signal(Signal::SIGTERM);
    let ended = container.wait();
    assert_eq!((ended.code, ended.report.unwrap().output_cut), (143, true));
}

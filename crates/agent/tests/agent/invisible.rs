//! The program can't tell that the agent is there.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::process::Stdio;

use muster_e2e::process::Run;
use muster_protocol::Settings;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::pod::{FOR_EVER, Pod, status_of};

#[test]
fn arguments_arrive_byte_for_byte() {
    let pod = Pod::new();
    let mut command = pod.agent("printf");
    command.args(["[%s]", "", "a b", "--", "$HOME"]).arg(OsStr::from_bytes(b"\xff"));
    assert_eq!(command.output().unwrap().stdout, b"[][a b][--][$HOME][\xff]");
}

#[test]
fn the_environment_loses_the_settings_and_gains_only_the_hook() {
    let pod = Pod::new();
    let hook = pod.path("agent/python").display().to_string();
    for (own, expected) in [("", hook.clone()), ("/a:/b", format!("{hook}:/a:/b"))] {
        let mut command = pod.agent("/usr/bin/env");
        command.env_clear().env(Settings::VARIABLE, "{}").env("KEPT", "a=b").env("PYTHONPATH", own);
        let found: BTreeSet<_> = command.read().unwrap().lines().map(String::from).collect();
        assert_eq!(found, ["KEPT=a=b".into(), format!("PYTHONPATH={expected}")].into());
    }
}

#[test]
fn descriptors_and_signal_state_are_what_they_would_have_been() {
    let pod = Pod::new();
    for words in [&["ls", "/proc/self/fd"][..], &["grep", "^SigBlk", "/proc/self/status"]] {
        let alone = pod.command(words[0]).args(&words[1..]).read().unwrap();
        assert_eq!(pod.agent(words[0]).args(&words[1..]).read().unwrap(), alone);
    }
}

#[test]
fn the_three_streams_stay_apart_and_whole() {
    let pod = Pod::new();
    let input = "a line of input\n".repeat(200_000);
    let stdin = File::open(pod.write("stdin", &input)).unwrap();
    let ended = pod.run(pod.shell("cat; printf 'no newline' >&2").stdin(stdin));
    assert!(ended.stdout == input, "{} bytes of {}", ended.stdout.len(), input.len());
    assert_eq!(ended.stderr, "no newline");
}

#[test]
fn streams_that_share_a_file_keep_their_order() {
    let pod = Pod::new();
    let log = File::create(pod.path("stdout")).unwrap();
    let mut command = pod.shell("for n in $(seq 200); do echo out; echo err >&2; done");
    let ended = pod.start_as_is(command.stdout(log.try_clone().unwrap()).stderr(log)).wait();
    assert_eq!(ended.stdout, "out\nerr\n".repeat(200));
}

#[test]
fn a_terminal_stays_a_terminal_that_the_program_can_read() {
    let pod = Pod::new();
    let terminal = nix::pty::openpty(None, None).unwrap();
    nix::unistd::write(&terminal.master, b"7\n").unwrap();
    let mut command = pod.command("setsid");
    command.args([
        "--ctty",
        "agent/muster-agent",
        "run",
        "--",
        "sh",
        "-c",
        "[ -t 1 ] && read n && exit $n",
    ]);
    command.stdin(terminal.slave.try_clone().unwrap()).stdout(terminal.slave);
    assert_eq!(pod.start_as_is(&mut command).wait().code, 7);
}

#[test]
fn a_reader_that_goes_away_is_noticed_by_the_program() {
    let pod = Pod::new();
    let mut container = pod.start_as_is(pod.agent("yes").stdout(Stdio::piped()));
    container.child.stdout.take().unwrap().read_exact(&mut [0; 2]).unwrap();
    assert_eq!(container.wait().code, 128 + Signal::SIGPIPE as i32);
}

#[test]
fn a_slow_reader_gets_every_byte() {
    let pod = Pod::new();
    let mut container =
        pod.start_as_is(pod.shell("head -c 180000 /dev/zero").stdout(Stdio::piped()));
    let (mut log, mut received) = (container.child.stdout.take().unwrap(), 0);
    while let length @ 1.. = log.read(&mut [0; 2000]).unwrap() {
        received += length;
        // The pace is the point: 20 KB a second.
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    assert_eq!((received, container.wait().report.unwrap().output_cut), (180_000, false));
}

#[test]
fn a_default_variable_gives_way_to_the_containers_own() {
    let mut pod = Pod::new();
    pod.settings.default_variables = ["A", "B"].map(|name| (name.into(), "ours".into())).into();
    assert_eq!(pod.shell("echo $A $B").env("B", "theirs").read().unwrap(), "ours theirs\n");
}

#[test]
fn the_exit_code_is_the_programs() {
    let pod = Pod::new();
    for (script, code) in
        [("exit 0", 0), ("exit 255", 255), ("kill -9 $$", 137), ("kill -40 $$", 168)]
    {
        assert_eq!(pod.run(&mut pod.shell(script)).code, code, "{script}");
    }
}

#[test]
fn other_signals_are_passed_on() {
    let pod = Pod::new();
    for signal in [Signal::SIGHUP, Signal::SIGUSR1, Signal::SIGWINCH] {
        let container = pod.start(&mut pod.exiting_on(signal, 9));
        container.until_logged("up").signal(signal);
        let ended = container.wait();
        assert_eq!((ended.code, ended.told_to_go()), (9, false), "{signal}");
    }
}

#[test]
fn orphans_are_adopted_and_reaped() {
    let pod = Pod::new();
    let container = pod.start(
        &mut pod.shell(&format!("({FOR_EVER} & echo $! >orphan); echo up; exec {FOR_EVER}")),
    );
    container.until_logged("up");
    let orphan: i32 = pod.read("orphan").trim().parse().unwrap();
    assert_eq!(status_of(orphan, "PPid"), Some(container.child.id().to_string()));

    kill(Pid::from_raw(orphan), Signal::SIGKILL).unwrap();
    container.until("the zombie to go", || status_of(orphan, "State").is_none().then_some(()));
}

#[test]
fn a_leftover_child_that_holds_the_pipes_is_not_waited_for() {
    let pod = Pod::new();
    let ended = pod.run(&mut pod.shell(&format!("{FOR_EVER} & echo $!")));
    kill(Pid::from_raw(ended.stdout.trim().parse().unwrap()), Signal::SIGKILL).unwrap();
    assert_eq!(ended.code, 0);
}

#[test]
fn broken_settings_or_a_missing_channel_do_not_stop_the_program() {
    let pod = Pod::new();
    fs::remove_dir(pod.path("agent/run")).unwrap();
    let ended = pod.run(pod.shell("echo [$PYTHONPATH]").env(Settings::VARIABLE, "{oops"));
    assert_eq!((ended.code, &*ended.stdout), (0, "[]\n"));
    assert!(ended.stderr.contains("ignoring MUSTER_AGENT_SETTINGS"), "{ended:?}");
    assert!(ended.stderr.contains("no device filters: cannot write to"), "{ended:?}");
}

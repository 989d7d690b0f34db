//! The shim in the real loader. A new PID namespace stands in for the container.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use muster_e2e::process::Run;
use muster_e2e::tools::{NSENTER, UNSHARE};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::pod::{FOR_EVER, Pod};

/// A script that prints the name of its parent.
const PARENT: &str = "cat /proc/$PPID/comm";

fn audit(pod: &Pod) -> String {
    format!("LD_AUDIT={}", pod.path("agent/libmuster_shim.so").display())
}

/// Runs the words that are added to it as PID 1.
fn namespace(pod: &Pod) -> Command {
    let mut command = pod.command(UNSHARE.path().unwrap());
    command.args(["--pid", "--kill-child", "--mount-proc"]);
    command
}

fn container(pod: &Pod) -> Command {
    let mut command = namespace(pod);
    command.arg("env").arg(audit(pod));
    command
}

#[test]
fn a_process_that_is_not_the_main_one_just_runs() {
    let pod = Pod::new();
    let ended = pod.run(pod.command("env").arg(audit(&pod)).args(["echo", "ran"]));
    assert_eq!((ended.code, &*ended.stdout, &*ended.stderr, ended.report), (0, "ran\n", "", None));
}

#[test]
#[ignore = "needs root: cargo xtask test"]
fn a_script_entrypoint_keeps_its_name_arguments_and_python_path() {
    for first_line in ["#!/bin/sh", "#!/bin/sh -e", "#!/usr/bin/env sh"] {
        let pod = Pod::new();
        let body = r#"printf '[%s]' "$0" "$@" "${LD_AUDIT-unset}" "${PYTHONPATH#*:}"; exit 3"#;
        pod.write_script("entry", &format!("{first_line}\n{PARENT}; {body}"));
        let ended = pod.run(container(&pod).args(["./entry", "a b", ""]).env("PYTHONPATH", "/own"));
        assert_eq!(ended.stdout, "muster-agent\n[./entry][a b][][unset][/own]", "{first_line}");
        assert_eq!((ended.code, &*ended.stderr, ended.told_to_go()), (3, "", false));
    }
}

#[test]
#[ignore = "needs root: cargo xtask test"]
fn argv_zero_is_kept_even_when_it_names_no_file() {
    let pod = Pod::new();
    let script = format!("{} exec -a trainer cat /proc/1/comm /proc/self/cmdline", audit(&pod));
    let ended = pod.run(namespace(&pod).args(["bash", "-c", &script]));
    assert_eq!(ended.stdout, "muster-agent\ntrainer\0/proc/1/comm\0/proc/self/cmdline\0");
}

#[test]
#[ignore = "needs root: cargo xtask test"]
fn the_users_own_audit_libraries_are_kept() {
    let pod = Pod::new();
    fs::copy(pod.path("agent/libmuster_shim.so"), pod.path("theirs.so")).unwrap();
    let both = format!("{}:./theirs.so", audit(&pod));
    let ended = pod.run(namespace(&pod).args([
        "env",
        &both,
        "sh",
        "-c",
        &format!("{PARENT}; echo $LD_AUDIT"),
    ]));
    assert_eq!(ended.stdout, "muster-agent\n./theirs.so\n");
}

#[test]
#[ignore = "needs root: cargo xtask test"]
fn under_an_init_the_agent_goes_between_it_and_its_child() {
    let pod = Pod::new();
    symlink("/bin/sh", pod.path("tini")).unwrap();
    let script = format!("sh -c '{PARENT} /proc/1/comm'; exit");
    assert_eq!(
        pod.run(container(&pod).args(["./tini", "-c", &script])).stdout,
        "muster-agent\ntini\n"
    );
}

#[test]
#[ignore = "needs root: cargo xtask test"]
fn a_preloaded_library_with_much_thread_local_storage_loads_in_an_init_and_in_a_probe() {
    let pod = Pod::new();
    // As jemalloc has.
    let source = "__thread __attribute__((tls_model(\"initial-exec\"))) char cache[4096];\n\
                  char *get(void) { return cache; }";
    pod.command("cc")
        .args(["-shared", "-fPIC", "-o", "malloc.so", "-xc", "-"])
        .feed(source)
        .unwrap();
    symlink("/bin/sh", pod.path("tini")).unwrap();
    let preload = format!("LD_PRELOAD={}", pod.path("malloc.so").display());
    let variables = [&*preload, "GLIBC_TUNABLES=glibc.malloc.arena_max=2"];
    let show = "grep -m1 -o malloc.so /proc/$$/maps; echo $GLIBC_TUNABLES";

    let script = format!("sh -c '{PARENT}; {show}'; exit");
    let main = pod.run(container(&pod).args(variables).args(["./tini", "-c", &script]));
    let shown = "malloc.so\nglibc.malloc.arena_max=2\n";
    assert_eq!((main.stdout, &*main.stderr), (format!("muster-agent\n{shown}"), ""));
    let probe =
        pod.run(pod.command("env").arg(audit(&pod)).args(variables).args(["sh", "-c", show]));
    assert_eq!((&*probe.stdout, &*probe.stderr), (shown, ""));
}

#[test]
#[ignore = "needs root: cargo xtask test"]
fn an_exec_is_left_alone_even_when_the_main_process_never_loaded_the_shim() {
    let pod = Pod::new();
    let main = pod.start(namespace(&pod).args(["sh", "-c", &format!("echo up; exec {FOR_EVER}")]));
    main.until_logged("up");
    let namespaces = format!("/proc/{}/ns", main.child.id());
    let mut exec = pod.command(NSENTER.path().unwrap());
    exec.args([
        format!("--pid={namespaces}/pid_for_children"),
        format!("--mount={namespaces}/mnt"),
    ]);
    assert_eq!(
        exec.arg("env").arg(audit(&pod)).args(["sh", "-c", "echo $PPID"]).read().unwrap(),
        "0\n"
    );
}

#[test]
#[ignore = "needs root: cargo xtask test"]
fn in_a_shared_pid_namespace_the_cgroup_decides() {
    // cgroup v2, v2 beside v1, and v1.
    let hierarchies =
        ["/sys/fs/cgroup", "/sys/fs/cgroup/unified", "/sys/fs/cgroup/pids"].map(Path::new);
    let mounted: Vec<_> =
        hierarchies.iter().filter(|path| path.join("cgroup.procs").exists()).collect();
    assert!(!mounted.is_empty());
    for hierarchy in mounted {
        let pod = Pod::new();
        let cgroup =
            tempfile::Builder::new().prefix("muster-").tempdir_in(hierarchy).unwrap().keep();
        let enter = format!("echo 0 >{}/cgroup.procs", cgroup.display());
        let script = format!("({enter}; {} exec sh -c '{PARENT}'); exit", audit(&pod));
        let ended = pod.run(namespace(&pod).args(["sh", "-c", &script]));
        fs::remove_dir(cgroup).unwrap();
        assert_eq!(ended.stdout, "muster-agent\n", "{hierarchy:?}");
    }
}

#[test]
#[ignore = "needs root: cargo xtask test"]
fn when_anything_is_amiss_the_program_just_runs() {
    for damage in ["rm agent/muster-agent", "rmdir agent/run", "touch agent/run/claimed"] {
        let pod = Pod::new();
        pod.command("sh").args(["-c", damage]).read().unwrap();
        let ended = pod.run(container(&pod).args(["sh", "-c", "echo $$"]));
        assert_eq!((ended.code, &*ended.stdout, &*ended.stderr), (0, "1\n", ""), "{damage}");
    }
}

#[test]
#[ignore = "needs root: cargo xtask test"]
fn as_pid_1_the_agent_heeds_the_sigterm_that_the_program_would_have_ignored() {
    let pod = Pod::new();
    let main = pod.start(container(&pod).args(["sh", "-c", &format!("echo up; {FOR_EVER}; true")]));
    main.until_logged("up");
    let children = format!("/proc/{0}/task/{0}/children", main.child.id());
    let agent = fs::read_to_string(children).unwrap().trim().parse().unwrap();
    kill(Pid::from_raw(agent), Signal::SIGTERM).unwrap();
    let ended = main.wait();
    assert_eq!((ended.code, ended.told_to_go()), (143, true));
}

//! Katib's collector finds its marker under the agent's PID. The scripts are as its webhook writes
//! them, once a kubelet has turned `$$$$` into `$$`.

use crate::pod::{Container, Pod};

fn trial<'a>(pod: &'a Pod, program: &str, stops_early: bool) -> Container<'a> {
    let directory = pod.path("").display().to_string();
    let directory = directory.trim_end_matches('/');
    let forgive = format!(
        "|| if test -f {directory}/$$.pid && [ $(head -n 1 {directory}/$$.pid) = early-stopped ]; \
         then echo stopped; else echo failed; exit 1; fi "
    );
    let forgive = if stops_early { &forgive } else { "" };
    pod.start(&mut pod.shell(&format!("{program} {forgive}&& echo completed > {directory}/$$.pid")))
}

#[test]
fn a_trial_is_marked_complete_only_if_its_program_succeeds() {
    for (program, code, marker) in [("true", 0, "completed\n"), ("sh -c 'exit 3'", 3, "")] {
        let pod = Pod::new();
        let container = trial(&pod, program, false);
        let name = format!("{}.pid", container.id());
        assert_eq!((container.wait().code, pod.read(&name)), (code, marker.to_owned()));
    }
}

#[test]
fn a_trial_that_is_stopped_early_succeeds_and_its_program_gets_the_signal() {
    let pod = Pod::new();
    let program = "import os, signal, sys\n\
                   signal.signal(signal.SIGTERM, lambda *_: sys.exit('handled'))\n\
                   print('parent', os.getppid(), 'ready', flush=True)\n\
                   while True: signal.pause()";
    let program = format!("python3 -I {}", pod.write("train.py", program).display());
    let container = trial(&pod, &program, true);
    let log = container.until_logged("ready").log();
    let name = format!("{}.pid", container.id());
    pod.write(&name, "early-stopped");
    let child = nix::unistd::Pid::from_raw(log.split(' ').nth(1).unwrap().parse().unwrap());
    nix::sys::signal::kill(child, nix::sys::signal::Signal::SIGTERM).unwrap();

    assert_eq!((container.wait().code, &*pod.read(&name)), (0, "early-stopped"));
    assert!(pod.read("stderr").contains("handled"));
}

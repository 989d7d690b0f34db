//! The hook in a real Python, where TensorFlow is absent or broken.

use std::ffi::OsStr;
use std::process::Command;

use muster_e2e::process::Run;
use muster_e2e::python::Environment;
use muster_protocol::Filters;

use crate::pod::{Ended, Pod};

fn python(pod: &Pod, interpreter: impl AsRef<OsStr>, script: &str) -> Ended {
    let ended =
        pod.run(pod.agent(interpreter).args(["-c", script]).env("PYTHONPATH", pod.path("own")));
    assert_eq!(ended.code, 0, "{ended:?}");
    ended
}

fn filters(ended: &Ended) -> Filters {
    ended.report.as_ref().unwrap().filters
}

fn run_the_python_tests(interpreter: impl AsRef<OsStr>) {
    let mut command = Command::new(interpreter);
    command.args(["-B", "-m", "unittest", "discover", "-s", "../tests/python"]);
    command.current_dir("python").read().unwrap();
}

#[test]
fn the_python_tests_pass() {
    run_the_python_tests("python3");
}

#[test]
#[ignore = "needs TensorFlow 1.15's Python: cargo xtask test"]
fn the_python_tests_pass_on_the_oldest_python_that_the_hook_serves() {
    run_the_python_tests(Environment::Tf115.python().unwrap());
}

fn runs_the_hidden_sitecustomize(interpreter: &OsStr, outcome: Filters) {
    let pod = Pod::new();
    let alone = python(&pod, interpreter, "print('alone')");
    assert_eq!((&*alone.stdout, &*alone.stderr, filters(&alone)), ("alone\n", "", outcome));

    pod.write("own/sitecustomize.py", "print('site'); NAME = 'theirs'");
    let chained = python(&pod, interpreter, "import sitecustomize; print(sitecustomize.NAME)");
    assert_eq!(
        (&*chained.stdout, &*chained.stderr, filters(&chained)),
        ("site\ntheirs\n", "", outcome)
    );
}

#[test]
fn the_images_own_sitecustomize_still_runs_once() {
    runs_the_hidden_sitecustomize("python3".as_ref(), Filters::NotNeeded);
}

#[test]
#[ignore = "needs old Pythons: cargo xtask test"]
fn a_python_too_old_for_the_hook_runs_as_it_would_have() {
    for version in ["2.7", "3.6"] {
        let interpreter = muster_e2e::python::bare(version).unwrap();
        runs_the_hidden_sitecustomize(interpreter.as_os_str(), Filters::HookNotLoaded);
    }
}

#[test]
fn a_fault_in_the_images_sitecustomize_is_still_shown() {
    let pod = Pod::new();
    pod.write("own/sitecustomize.py", "import no_such_module");
    assert!(python(&pod, "python3", "pass").stderr.contains("no_such_module"));
}

#[test]
fn it_loads_no_module_whose_name_a_user_might_have_taken() {
    let pod = Pod::new();
    pod.write("own/sitecustomize.py", "");
    let script = "import sys; print(*sys.modules)";
    let without =
        pod.command("python3").args(["-c", script]).env("PYTHONPATH", "own").read().unwrap();
    let with = python(&pod, "python3", script).stdout;
    let added =
        with.split_whitespace().filter(|name| !without.split_whitespace().any(|old| old == *name));
    let (ours, others): (Vec<_>, Vec<_>) = added.partition(|name| name.starts_with("_muster_hook"));
    assert!(!ours.is_empty());
    // No file can take the place of `atexit` or `gc`, which are built in.
    let is_safe = |name: &&str| ["__future__", "atexit", "gc"].contains(name);
    assert!(others.iter().all(is_safe), "{others:?}");
}

#[test]
fn a_python_that_skips_the_hook_is_reported() {
    let pod = Pod::new();
    let ended = pod.run(pod.agent("python3").args(["-I", "-c", "pass"]));
    assert_eq!(filters(&ended), Filters::HookNotLoaded);
}

#[test]
fn a_tensorflow_that_lacks_a_name_runs_as_written() {
    let session = "class BaseSession:\n  def __init__(self, to): print(to)";
    for (module, script) in [("print('ran')", ""), (session, "session.BaseSession('ran')")] {
        let pod = Pod::new();
        pod.write("own/tensorflow/__init__.py", "");
        pod.write("own/tensorflow/python/client/session.py", module);
        let ended = python(
            &pod,
            "python3",
            &format!("from tensorflow.python.client import session; {script}"),
        );
        assert_eq!((&*ended.stdout, filters(&ended)), ("ran\n", Filters::Unsupported));
        for loss in ["muster: device filters skipped", "muster: BaseSession.run is not watched"] {
            assert_eq!(ended.stderr.matches(loss).count(), 1, "{ended:?}");
        }
    }
}

#[test]
fn a_hook_that_cannot_load_leaves_the_script_as_it_was() {
    let pod = Pod::new();
    pod.write("agent/python/_muster_hook/filters.py", "not Python at all");
    let ended = python(&pod, "python3", "print('ran')");
    assert_eq!((&*ended.stdout, filters(&ended)), ("ran\n", Filters::HookNotLoaded));
}

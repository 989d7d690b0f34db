//! Whatever hangs after a Python program's main module, and what is said of one that fails.

use muster_protocol::{Failure, Timeouts};

use crate::pod::{Ended, Pod};

const PRELUDE: &str = "import atexit, os, sys, time\n";

fn run(exit_seconds: u32, program: &str, shell: &str) -> (Pod, Ended) {
    let pod = Pod::new();
    pod.order_timeouts(Timeouts { exit: exit_seconds, ..Timeouts::default() });
    pod.write("train.py", &format!("{PRELUDE}{program}"));
    let ended = pod.run(&mut pod.shell(shell));
    (pod, ended)
}

impl Ended {
    pub fn failure(&self) -> &Failure {
        self.report
            .as_ref()
            .and_then(|it| it.failure.as_ref())
            .unwrap_or_else(|| panic!("{self:?}"))
    }

    pub fn exception(&self) -> Option<&str> {
        self.failure().exception.as_deref()
    }
}

#[test]
fn wherever_a_finished_program_hangs_its_shell_gets_the_code_that_it_asked_for() {
    for hang in [
        "atexit.register(time.sleep, 300)",
        "class Stuck:\n def __del__(self, sleep=time.sleep): sleep(300)\nstuck = Stuck()",
        "import ctypes; atexit.register(ctypes.PyDLL(None).sleep, 300)",
        "atexit.register(lambda: all(iter(lambda: 1, 0)))",
        "import threading; threading.Thread(target=time.sleep, args=[300]).start()",
        "import multiprocessing as mp; mp.get_context('fork').Process(target=time.sleep, args=[20]).start()",
    ] {
        let program = format!("{hang}\nprint('done')\nif sys.argv[1:]: sys.exit(3)");
        let (_, ended) = run(1, &program, "python3 train.py && python3 train.py fail; echo $?");
        assert_eq!((ended.code, &*ended.stdout), (0, "done\ndone\n3\n"), "{hang}");
        assert_eq!(ended.stderr.matches("the program has finished").count(), 2, "{hang}");
    }
}

#[test]
fn a_program_that_raises_and_then_hangs_is_not_given_the_exit_timeout() {
    let (_, ended) = run(300, "atexit.register(time.sleep, 300); {}['label']", "python3 train.py");
    assert_eq!((ended.code, ended.exception()), (1, Some("KeyError: 'label'")));
}

#[test]
fn a_finished_program_that_writes_is_left_to_finish_and_one_that_only_logs_is_not() {
    let program = "@atexit.register\ndef write():\n with open(sys.argv[1], 'w') as file:\n  \
                   for _ in range(40): print('x', file=file, flush=True); time.sleep(0.1)";
    let (pod, ended) = run(2, program, "python3 train.py results && python3 train.py debug.log");
    assert_eq!((ended.code, pod.read("results").len()), (0, 80));
    assert!(pod.read("debug.log").len() < 80);
}

#[test]
fn a_pipeline_that_an_orphan_holds_open_ends_with_the_programs_code() {
    let program = "import subprocess; subprocess.Popen(['sleep', '300']); sys.exit(3)";
    let (_, ended) = run(1, program, "python3 train.py | tee log");
    assert_eq!((ended.code, ended.report.unwrap().hung_in.as_deref()), (3, Some("`tee`")));
}

#[test]
fn the_exception_is_in_the_report_however_much_was_printed_before() {
    let program = "for n in range(150): print('line', n, '.' * 40)\nraise ValueError('no data')";
    // Without the hook, only the order of the output can tell.
    for (python, runs) in [("python3", 3), ("python3 -I", 30)] {
        for _ in 0..runs {
            let (_, ended) = run(300, program, &format!("exec {python} train.py"));
            assert!(ended.text.ends_with("ValueError: no data\n"), "{python}: {}", ended.text);
        }
    }
}

#[test]
fn an_error_is_named_however_the_script_ends_with_it() {
    for (program, code, exception) in [
        ("try: 1 / 0\nexcept Exception: sys.exit(4)", 4, "ZeroDivisionError: division by zero"),
        ("sys.exit('no data')", 1, "SystemExit: no data"),
        ("raise OSError('one\\n\\x1b[2Jtwo')", 1, "OSError: one ?[2Jtwo"),
    ] {
        let (_, ended) = run(300, program, "python3 train.py; code=$?; echo bye; exit $code");
        assert_eq!((ended.code, ended.exception()), (code, Some(exception)));
    }
}

#[test]
fn a_wrappers_own_code_stands_and_a_generic_one_gives_way() {
    let wrapper =
        r#"python3 -c 'import subprocess; subprocess.run(["python3", "train.py"], check=True)'"#;
    for (shell, code) in [("python3 train.py || exit 9", 9), (wrapper, 42)] {
        let (_, ended) = run(300, "sys.exit(42)", shell);
        assert_eq!((ended.code, ended.failure().exit_code), (code, Some(42)), "{shell}");
    }
}

#[test]
fn a_failure_that_the_container_outlived_is_not_blamed_and_ends_nothing() {
    for (rest, code) in
        [("python3 -c pass; echo other; exit 1", 1), ("sleep 2; echo other; nothing", 127)]
    {
        let (_, ended) = run(1, "import no_such_gpu", &format!("python3 train.py || true; {rest}"));
        assert_eq!((ended.code, ended.exception(), &*ended.stdout), (code, None, "other\n"));
    }
}

#[test]
fn the_last_step_and_metrics_are_reported_even_when_they_are_not_numbers() {
    let program = "import muster\nfor n in range(1, 121): muster.report(step=n, total=120, loss=1 / n)\n\
                   muster.report(val_loss=float('nan'), best=float('-inf'))\n";
    for end in ["", "os._exit(0)"] {
        let (_, ended) = run(300, &format!("{program}{end}"), "exec python3 train.py");
        let progress = ended.report.unwrap().progress.unwrap();
        assert_eq!((progress.step, progress.total), (120, Some(120)));
        let metrics: Vec<_> =
            progress.all_metrics().map(|(name, it)| format!("{name}={it:.4}")).collect();
        assert_eq!(metrics, ["loss=0.0083", "best=-inf", "val_loss=NaN"]);
    }
}

#[test]
fn a_hang_that_only_prints_is_ended_though_its_output_is_copied_to_a_file() {
    let program = "@atexit.register\ndef wait():\n while True: print('waiting'); time.sleep(0.1)";
    let (_, ended) = run(2, program, "python3 train.py | tee output.txt");
    assert_eq!(ended.code, 0);
}

#[test]
fn a_thread_that_never_stops_writing_does_not_keep_a_program_that_has_raised() {
    let program = "import threading\nfile = open('alive', 'w')\ndef beat():\n \
                   while True: print('x', file=file, flush=True); time.sleep(0.2)\n\
                   threading.Thread(target=beat).start(); {}['label']";
    let (_, ended) = run(300, program, "python3 train.py");
    assert_eq!((ended.code, ended.exception()), (1, Some("KeyError: 'label'")));
}

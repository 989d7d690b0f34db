//! The program runs again in the same container.

use std::fs::File;
use std::time::UNIX_EPOCH;

use muster_protocol::{Code, ExitReport, Halt, InPlace, Orders};
use nix::sys::signal::Signal;

use crate::pod::{Container, FOR_EVER, Pod, status_of};

fn reusable() -> Pod {
    let mut pod = Pod::listening("uid");
    let text = |name| pod.path(name).display().to_string();
    pod.settings.in_place = Some(InPlace {
        attempt: 1,
        wait_seconds: 300,
        standby_seconds: 300,
        trial_seconds: 300,
        scratch: vec![text("scratch")],
        shared_memory: text("shm"),
        owns_shared_memory: true,
    });
    pod.write("shm/staged", "by an init container");
    pod.write("scratch/train.log", "");
    pod
}

fn change(mut pod: Pod, change: impl FnOnce(&mut InPlace)) -> Pod {
    change(pod.settings.in_place.as_mut().unwrap());
    pod
}

fn orders(serial: u32, attempt: u32) -> Orders {
    Orders { serial, attempt: Some(attempt), start: true, ..Orders::default() }
}

fn until_standing_by(container: &Container) -> (u8, ExitReport) {
    let exit = container.until_heartbeat("an exit", |it| it.exit.is_some()).exit.unwrap();
    (exit.code, ExitReport::split(&exit.message).0.unwrap())
}

#[test]
fn a_second_run_has_the_new_attempt_and_nothing_that_the_first_left() {
    let pod = reusable();
    let mut command = pod.speaking_shell(&format!(
        r#"echo "run $RUN $0"; env | grep MUSTER_NEXT; ls shm; tell 'step 1'; echo step > scratch/train.log
           [ -e daemon ] && exit 0
           setsid {FOR_EVER} & echo $! > daemon; mkdir shm/batches; exit 3"#
    ));
    command.arg("out-1").env("RUN", "a1");
    command.env("MUSTER_NEXT_ENV_RUN", format!("a{}", InPlace::MARK));
    let container = pod.start(command.env("MUSTER_NEXT_ARG_1", format!("out-{}", InPlace::MARK)));
    let reply = container.until("the exit", || pod.ask(b"GET /exit?attempt=1 HTTP/1.1\r\n\r\n"));
    assert!(reply.contains(r#""exit":{"code":3"#), "{reply}");
    assert_eq!(status_of(pod.read("daemon").trim(), "State"), None);

    pod.order(&Orders { start: false, ..orders(1, 2) });
    assert!(container.until_heartbeat("the orders", |it| it.orders_serial == 1).exit.is_some());
    pod.order(&orders(2, 2));
    let ended = container.wait();
    assert_eq!((ended.code, &*ended.stdout), (0, "run a1 out-1\nstaged\nrun a2 out-2\nstaged\n"));
    assert!(ended.stderr.contains("attempt 2 begins"), "{}", ended.stderr);
    assert_eq!(ended.report.map(|it| (it.attempt, it.unproven)), Some((Some(2), false)));
}

#[test]
fn each_run_gets_the_same_code_and_can_import_it() {
    let mut pod = reusable();
    pod.write("source/lib/model.py", "print('as sent')");
    let pack = "tar -C source -czf - lib | split -b 60 - part-";
    assert!(pod.command("sh").args(["-c", pack]).status().unwrap().success());
    let text = |name: &str| pod.path(name).display().to_string();
    let parts = ('a'..='z').map(|it| format!("part-a{it}")).filter(|it| pod.path(it).exists());
    pod.settings.code =
        Some(Code { parts: parts.map(|it| text(&it)).collect(), directory: text("code") });
    let script = "python3 -Bc 'import lib.model'; echo 'print(0)' > code/lib/model.py
                  tell 'step 1'; [ -e ran ] || { touch ran; exit 3; }";
    let container = pod.start(&mut pod.speaking_shell(script));
    until_standing_by(&container);
    pod.order(&orders(1, 2));
    assert_eq!(container.wait().stdout, "as sent\nas sent\n");

    pod.write("part-ab", "damaged");
    let ended = pod.run(&mut pod.shell("echo started"));
    assert_eq!((ended.code, &*ended.stdout), (125, ""));
    assert!(ended.stderr.contains("cannot unpack the job's code"), "{}", ended.stderr);
}

#[test]
fn with_no_word_a_dismissal_or_a_signal_it_exits_as_if_it_had_not_waited() {
    type End = fn(&Container);
    let ways: [(u32, End); 3] = [
        (1, |_| {}),
        (300, |it| it.pod.order(&Orders { dismissed: true, ..orders(1, 1) })),
        (300, |it| it.signal(Signal::SIGTERM)),
    ];
    for (seconds, end) in ways {
        let pod = change(reusable(), |it| it.wait_seconds = seconds);
        let container = pod.start(&mut pod.speaking_shell("tell 'step 1'; echo oops; exit 3"));
        if seconds > 1 {
            until_standing_by(&container);
        }
        end(&container);
        let ended = container.wait();
        assert_eq!((ended.code, &*ended.text, ended.told_to_go()), (3, "oops\n", false));
    }
}

#[test]
fn an_order_halts_the_program_and_an_agent_that_hears_no_more_gives_up() {
    let pod = change(reusable(), |it| it.standby_seconds = 1);
    let container = pod.start(&mut pod.shell(&format!("echo up; exec {FOR_EVER}")));
    container.until_logged("up");
    pod.order(&Orders { halt: Some(Halt::default()), ..orders(1, 1) });
    let ended = container.wait();
    assert!(ended.code == 143 && ended.report.is_some_and(|it| it.halted && it.told_to_go));
}

#[test]
fn an_old_order_that_comes_again_does_not_halt_the_next_attempt() {
    let pod = reusable();
    let container = pod.start(&mut pod.shell(&format!("echo up; exec {FOR_EVER}")));
    let halt = Orders { halt: Some(Halt::default()), ..orders(1, 1) };
    container.until_logged("up").pod.order(&halt);
    until_standing_by(&container);
    pod.order(&orders(2, 2));
    container.until_logged("up\nup").pod.order(&Orders { serial: 3, ..halt });
    let heartbeat = container.until_heartbeat("the orders", |it| it.orders_serial == 3);
    assert_eq!((heartbeat.attempt, heartbeat.lame, heartbeat.exit), (Some(2), false, None));
}

#[test]
fn a_run_that_makes_no_step_where_the_first_did_is_unproven_and_is_ended_if_it_hangs() {
    for (second_run, code) in [("exit 0", 0), (FOR_EVER, 137)] {
        let pod = change(reusable(), |it| it.trial_seconds = 1);
        let script = format!("[ -e lock ] && {second_run}; touch lock; tell 'step 1'; exit 3");
        let container = pod.start(&mut pod.speaking_shell(&script));
        until_standing_by(&container);
        pod.order(&orders(1, 2));
        let ended = container.wait();
        assert_eq!((ended.code, ended.report.unwrap().unproven), (code, true));
    }
}

#[test]
fn a_container_that_holds_a_checkpoint_a_lock_or_memory_that_is_not_its_own_is_not_used_again() {
    for (script, name) in [
        ("mkdir scratch/out; echo weights > scratch/out/model.npy", "model.npy"),
        ("touch scratch/save.lock", "save.lock"),
        ("mkdir -p scratch/.cache/mine; touch scratch/.cache/mine/last.pkl", "last.pkl"),
        ("mkdir scratch/wandb_models; touch scratch/wandb_models/best.pkl", "best.pkl"),
        ("mkdir scratch/step-10", "step-10"),
        ("head -c 2000000 /dev/zero > shm/torch_1", "torch_1"),
        ("echo batch > shm/cache/batch-1", "batch-1"),
    ] {
        let pod = change(reusable(), |it| (it.owns_shared_memory, it.wait_seconds) = (false, 1));
        pod.write("shm/cache/staged", "by an init container");
        File::open(pod.path("shm/cache/staged")).unwrap().set_modified(UNIX_EPOCH).unwrap();
        let ended = pod.run(&mut pod.speaking_shell(&format!("tell 'step 1'; {script}; exit 3")));
        let unsound = ended.report.unwrap().unsound;
        assert!(ended.code == 3 && unsound.is_some_and(|it| it.contains(name)), "{name}");
    }
}

#[test]
fn well_known_caches_and_logs_do_not_cost_a_container() {
    let files = ".cache/huggingface/hub/blob .config/matplotlib/rc torchinductor_root/kernel.so \
                 lightning_logs/version_0/metrics.csv lightning_logs/version_0/hparams.yaml";
    let write = format!("for f in {files}; do mkdir -p scratch/${{f%/*}}; touch scratch/$f; done");
    let pod = change(reusable(), |it| it.wait_seconds = 1);
    let ended = pod.run(&mut pod.speaking_shell(&format!("tell 'step 1'; {write}; exit 3")));
    assert_eq!((ended.code, ended.report.unwrap().unsound), (3, None));
}

#[test]
fn whoever_waits_for_the_first_step_is_answered_at_it() {
    let pod = reusable();
    let container = pod.start(&mut pod.speaking_shell(&format!("tell 'step 1'; exec {FOR_EVER}")));
    let request = b"GET /exit?attempt=1&orStep HTTP/1.1\r\n\r\n";
    let reply = container.until("the step", || pod.ask(request));
    assert!(reply.contains(r#""progress":{"step":1"#) && !reply.contains(r#""exit":"#), "{reply}");
}

#[test]
fn a_rank_that_shows_no_steps_is_searched_for_a_checkpoint_too() {
    let pod = change(reusable(), |it| it.standby_seconds = 1);
    let script = format!("echo weights > scratch/shard; echo saved; exec {FOR_EVER}");
    let container = pod.start(&mut pod.shell(&script));
    container
        .until_logged("saved")
        .pod
        .order(&Orders { halt: Some(Halt::default()), ..orders(1, 1) });
    assert!(container.wait().report.unwrap().unsound.unwrap().contains("shard"));
}

#[test]
fn a_program_that_fails_before_any_step_is_not_waited_with() {
    let pod = reusable();
    assert_eq!(pod.run(&mut pod.shell("exit 3")).code, 3);
}

#[test]
fn the_hosts_file_has_the_pods_own_name_and_follows_the_orders() {
    let mut pod = Pod::uninstalled();
    pod.settings.service = Some("a".into());
    let own = [("MUSTER_POD_IP", "192.0.2.2"), ("MUSTER_HOST", "a-worker-1.a")];
    assert_eq!(pod.run(pod.installer().envs(own)).code, 0);
    let container = pod.start(&mut pod.shell(&format!("exec {FOR_EVER}")));
    for (serial, chief) in [(1, "192.0.2.1"), (2, "192.0.2.9")] {
        let mut orders = Orders { serial, ..Orders::default() };
        orders.addresses.set_role("worker", [chief.parse().ok()].into_iter());
        pod.order(&orders);
        let entry = format!("{chief}\ta-worker-0.a\n");
        let hosts = container
            .until(chief, || Some(pod.read("agent/hosts")).filter(|it| it.contains(&entry)));
        assert!(
            hosts.contains("localhost") && hosts.contains("192.0.2.2\ta-worker-1.a\n"),
            "{hosts}"
        );
        assert_eq!(hosts.matches("a-worker-0.a").count(), 1);
        for ip in [chief, "192.0.2.2"] {
            assert!(hosts.contains(&format!("::ffff:{ip}\t{ip}\n")), "{hosts}");
        }
    }
}

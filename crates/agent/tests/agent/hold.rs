use nix::sys::signal::Signal;

use crate::pod::{Container, Pod, status_of};

fn holding(mut pod: Pod, seconds: u32) -> Pod {
    pod.settings.hold_seconds = seconds;
    pod
}

/// Returns once the agent has slept often enough to have found no order, many times over.
fn until_holding(container: &Container) {
    container.until("the hold", || {
        let sleeps: u32 =
            status_of(container.child.id(), "voluntary_ctxt_switches")?.parse().ok()?;
        (sleeps > 20).then_some(())
    });
}

#[test]
fn the_program_starts_when_it_is_ordered_to() {
    let pod = holding(Pod::new(), 300);
    pod.write("orders/orders", r#"{"serial":1,"start":false}"#);
    let container = pod.start(&mut pod.shell("echo started"));
    until_holding(&container);
    assert_eq!(container.log(), "");

    pod.order_start();
    let ended = container.wait();
    assert_eq!((ended.code, &*ended.stdout, &*ended.stderr), (0, "started\n", ""));
}

#[test]
fn with_no_order_it_starts_late_and_says_so_in_one_line() {
    let pod = holding(Pod::new(), 1);
    let ended = pod.run(&mut pod.shell("echo started"));
    assert_eq!((ended.code, &*ended.stdout), (0, "started\n"));
    assert_eq!(
        ended.stderr,
        "muster: no word in 1s that the peers' addresses are published; starting anyway\n"
    );
}

#[test]
fn orders_that_say_to_wait_on_keep_the_hold_from_running_out() {
    let (pod, began) = (holding(Pod::new(), 2), std::time::Instant::now());
    let container = pod.start(&mut pod.shell("echo started"));
    container.until("twice the hold", || {
        let serial = began.elapsed().as_millis();
        pod.write("orders/orders", &format!(r#"{{"serial":{serial},"start":false}}"#));
        (serial > 4000).then_some(())
    });
    assert_eq!(container.log(), "");
    assert_eq!(container.wait().stdout, "started\n");
}

#[test]
fn sigterm_ends_the_hold_and_the_program_never_runs() {
    let pod = holding(Pod::new(), 300);
    for mut command in [pod.shell("echo started"), pod.installer()] {
        let container = pod.start(&mut command);
        until_holding(&container);
        container.signal(Signal::SIGTERM);
        let ended = container.wait();
        assert_eq!((ended.code, &*ended.stdout, ended.told_to_go()), (143, "", true));
    }
}

#[test]
fn the_init_container_can_do_the_holding() {
    let pod = holding(Pod::uninstalled(), 300);
    let mut container = pod.start(&mut pod.installer());
    container
        .until("the files", || pod.path("agent/python/sitecustomize.py").exists().then_some(()));
    until_holding(&container);
    assert_eq!(container.child.try_wait().unwrap(), None);

    pod.order_start();
    let ended = container.wait();
    assert_eq!((ended.code, ended.report), (0, None));
}

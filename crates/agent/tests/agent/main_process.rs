//! The shim's rule. The shim has no standard library, and so can't hold tests itself.

#[path = "../../../shim/src/rule.rs"]
mod rule;

use rule::Process;

fn process(pid: u32, name: &str, parent: u32, started: u32) -> Process {
    let between = "0 ".repeat(17);
    Process::parse(format!("{pid} ({name}) S {parent} {between}{started} 0 0\n").as_bytes())
        .unwrap()
}

/// The positions in `cgroup` of the processes that would start the agent.
fn chosen(cgroup: &[Process]) -> Vec<usize> {
    (0..cgroup.len()).filter(|&at| rule::is_main(cgroup[at], cgroup.iter().copied())).collect()
}

#[test]
fn the_oldest_is_chosen_and_not_its_child_or_a_probe() {
    assert_eq!(
        chosen(&[process(1, "sh", 0, 5), process(7, "mkdir", 1, 6), process(8, "probe", 0, 6)]),
        [0]
    );
}

#[test]
fn age_counts_before_the_pid_which_wraps_round() {
    assert_eq!(chosen(&[process(300, "hook", 9, 6), process(32000, "python", 9, 5)]), [1]);
    assert_eq!(chosen(&[process(41, "hook", 0, 5), process(40, "python", 0, 5)]), [1]);
}

#[test]
fn under_an_init_its_first_child_is_chosen_even_after_a_quick_hook() {
    for init in ["tini", "tini-static", "dumb-init", "dumb-init_1.2.5", "docker-init"] {
        let cgroup = [
            process(1, init, 0, 5),
            process(6, "hook", 0, 6),
            process(7, "python", 1, 7),
            process(8, "orphan", 1, 8),
        ];
        assert_eq!(chosen(&cgroup), [2], "{init}");
    }
}

#[test]
fn an_init_that_came_by_exec_counts_for_nothing() {
    assert_eq!(
        chosen(&[process(1, "static", 0, 5), process(7, "tini", 0, 6), process(8, "sh", 7, 7)]),
        [0]
    );
}

#[test]
fn a_service_manager_and_its_services_are_left_alone() {
    assert_eq!(chosen(&[process(1, "init", 0, 5), process(7, "mkdir", 1, 6)]), [0; 0]);
}

#[test]
fn odd_names_are_only_names() {
    for name in ["tinier", "a) S 3 (b", "init.sh", ""] {
        assert_eq!(chosen(&[process(1, name, 0, 5), process(7, "sh", 1, 6)]), [0], "{name}");
    }
    assert_eq!(Process::parse(b"1 (cut short) S 0"), None);
}

#[test]
fn only_what_starts_the_program_keeps_the_shim() {
    let keeps = ["tini", "init", "python"].map(|name| process(1, name, 0, 1).is_init());
    assert_eq!(keeps, [true, true, false]);
}

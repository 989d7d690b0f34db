//! What agents say reaches status, and what only pretends to be an agent harms nobody.

use std::{
    io::{self, Read, Write},
    net::TcpStream,
};

use muster_api::{ConditionKind, Phase, Status};
use muster_protocol::Exit;
use serde_json::json;

use crate::harness::{Agent, Job, Namespace, job};

fn run<'a>(namespace: &'a Namespace, name: &str, agent: &Agent) -> Job<'a> {
    let job = namespace.run(&agent.serving(job(name).chief()));
    job.give_address("chief-0");
    job
}

fn step(status: &Status) -> Option<i64> {
    status.progress.as_ref().map(|progress| progress.step)
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn progress_and_a_stall_reach_status_and_an_edit_to_fail_ends_the_job() {
    let (namespace, agent) = (Namespace::with_operator(), Agent::listen());
    let job = run(&namespace, "mnist", &agent);
    let progress = json!({"step": 40, "total": 100, "stepsPerSecond": 2.0});
    agent.says(&job, "chief-0", json!({"progress": progress}));
    let status = job.wait_for_status("step 40", |status| step(status) == Some(40));
    assert_eq!(status.progress.unwrap().seconds_left, Some(30));

    agent.says(&job, "chief-0", json!({"stall": {"kind": "Frozen", "seconds": 301}}));
    let status = job.wait_for_status("a stall", |status| status.holds(ConditionKind::Stalled));
    assert!(status.message.starts_with("chief-0 is frozen"), "{}", status.message);

    job.edit(json!({"watchdog": {"action": "Fail"}})).unwrap();
    job.wait_for_phase(Phase::Failed);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn the_chiefs_first_step_reaches_status_with_no_round_of_heartbeats() {
    let (namespace, agent) = (Namespace::with_operator(), Agent::listen_for(Exit::OR_STEP));
    let job = run(&namespace, "mnist", &agent);
    agent.says(&job, "chief-0", json!({"progress": {"step": 1}}));
    job.wait_for_status("the first step", |status| step(status) == Some(1));
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn garbage_endless_silent_and_borrowed_replies_are_dropped_while_another_job_is_heard() {
    let replies: [fn(&mut TcpStream) -> io::Result<()>; 6] = [
        |stream| stream.write_all(b"\x00\xff not HTTP\r\n\r\n"),
        |stream| write!(stream, "HTTP/1.1 200 OK\r\n\r\n{}", "[".repeat(10_000)),
        |stream| endless(stream, "HTTP/1.1 200 OK\r\n\r\n"),
        |stream| endless(stream, "HTTP/1.1 200 OK\r\nName: "),
        |stream| stream.read(&mut [0]).map(drop),
        |stream| {
            let anothers = json!({"podUid": "another", "progress": {"step": 1}});
            write!(stream, "HTTP/1.1 200 OK\r\n\r\n{anothers}")
        },
    ];
    let namespace = Namespace::with_operator();
    let bad = Vec::from_iter(replies.into_iter().enumerate().map(|(number, reply)| {
        let agent = Agent::listen();
        agent.replies(reply);
        (run(&namespace, &format!("bad-{number}"), &agent), agent)
    }));
    let agent = Agent::listen();
    let good = run(&namespace, "good", &agent);
    agent.says(&good, "chief-0", json!({"progress": {"step": 7}}));
    good.wait_for_status("step 7", |status| step(status) == Some(7));

    for (job, agent) in bad {
        namespace.wait_until("the operator to give up and ask again", || agent.requests() >= 2);
        assert_eq!(job.status().progress, None);
        job.exit("chief-0", 0);
        job.wait_for_phase(Phase::Succeeded);
    }
}

fn endless(stream: &mut TcpStream, head: &str) -> io::Result<()> {
    io::copy(&mut head.as_bytes().chain(io::repeat(b'a')), stream).map(drop)
}

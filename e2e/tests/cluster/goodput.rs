//! What status says of a job's time is what the script's own clock says.

use std::collections::BTreeMap;
use std::fs;

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::harness::{Journal, Namespace, Outage, Restarts, eventually, measured};

fn seconds(time: &Value) -> f64 {
    time.as_str().unwrap().parse::<Timestamp>().unwrap().as_millisecond() as f64 / 1e3
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_each_part_is_within_three_points_through_a_hang_and_an_outage() {
    let namespace = Namespace::alone();
    let spec = Journal::new(&namespace).job("wasteful.py", &[]).framework("PyTorch").workers(2);
    let watchdog = json!({"watchdog": {"action": "Restart", "stepTimeoutSeconds": 12}});
    let job = namespace.submit(spec.set(watchdog));
    let timeline = || {
        fs::read_to_string(namespace.shared_directory().join("timeline.log")).unwrap_or_default()
    };
    job.wait_until("goodput", |status| status["goodput"].is_object());
    let began = seconds(&job.pod("worker-0").object()["status"]["startTime"]);
    let outage = Outage::begin(&namespace);
    eventually("the second save", || timeline().contains("saving 200"));
    drop(outage);

    let status = job.wait_for("Succeeded").wait_for("Released").status();
    assert_eq!(job.restarts(), Restarts { counted: 1, uncounted: 0 });
    let said = status["failures"][0]["lastLines"].as_str().unwrap();
    assert!(
        said.contains("rank 1 (worker-1, on ") && said.contains("`load_batch` at wasteful.py:40"),
        "{said}"
    );

    let mut parts = BTreeMap::<&str, f64>::new();
    let (mut before, mut starts, timeline) = (began, 0, timeline());
    for line in timeline.lines() {
        let [time, part, step] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (time, step) = (time.parse::<f64>().unwrap(), step.parse::<u32>().unwrap());
        starts += u32::from(part == "start");
        let part = match (part, starts, step) {
            ("start", 1, _) => "starting",
            ("start", _, _) => {
                let ended = seconds(&status["failures"][0]["time"]);
                *parts.entry("stalled").or_default() +=
                    ended - std::mem::replace(&mut before, ended);
                "recovering"
            }
            ("step", _, 131) => "stalled",
            ("step", 1, 201..) => "repeated",
            ("step", ..) => "training",
            (part, ..) => part,
        };
        *parts.entry(part).or_default() += time - std::mem::replace(&mut before, time);
    }
    let released = seconds(&job.condition("Released")["lastTransitionTime"]);
    *parts.entry("other").or_default() += released - before;

    let (goodput, all) = (&status["goodput"], released - began);
    measured(&format!("goodput {goodput}; by the script's log {parts:.1?}"));
    assert_eq!(parts.len(), 7);
    for (part, expected) in &parts {
        let shown = goodput[format!("{part}Seconds")].as_f64().unwrap();
        assert!((shown - expected).abs() <= all * 0.03, "{part}: {shown} s, and not {expected:.1}");
    }
    assert!((goodput["percent"].as_f64().unwrap() - 100.0 * parts["training"] / all).abs() <= 3.0);
    assert_eq!(goodput["repeatedSteps"], 80);
}

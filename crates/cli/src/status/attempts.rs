//! A line for each attempt: how long it lasted, its steps, and why it ended.

use jiff::Timestamp;
use muster_api::Status;

use crate::view::words;

/// Nothing for a job that has had only the one.
pub fn lines(status: &Status, now: Timestamp) -> Vec<String> {
    let stopped = status.stopped_attempt().filter(|_| !status.phase.is_final());
    let ended = status.earlier_attempts.iter().chain(&stopped).map(|it| {
        let cause = format!("{:?}: {}", it.cause, it.message);
        line(it.attempt, words::between(it.start_time, it.end_time), it.steps, &cause)
    });
    let has_several = !status.earlier_attempts.is_empty();
    let current = status.attempt_time.filter(|_| has_several && stopped.is_none()).map(|start| {
        let time = words::between(start, status.completion_time.unwrap_or(now));
        let state = format!("{:?}: {}", status.phase, status.message);
        line(status.attempt, time, status.steps_of_attempt(), &state)
    });
    ended.chain(current).collect()
}

fn line(attempt: u32, time: String, steps: Option<i64>, cause: &str) -> String {
    let steps = steps.map_or("no steps".to_owned(), |it| words::count(it, "step"));
    format!("{attempt}: {time}, {steps}, {cause}")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::view::samples;

    #[test]
    fn each_attempt_has_its_time_its_steps_and_its_cause() {
        let first = json!({"attempt": 1, "startTime": "2030-01-01T10:00:00Z", "endTime": "2030-01-01T10:12:00Z",
                           "cause": "Fault", "message": "worker-1 failed.", "steps": 344});
        let status = json!({"attempt": 2, "attemptTime": "2030-01-01T10:39:00Z", "earlierAttempts": [first]});
        assert_eq!(
            lines(&samples::job(1, status).status, samples::now()),
            ["1: 12m, 344 steps, Fault: worker-1 failed.", "2: 3m, no steps, Running: Training."]
        );
    }
}

//! What is worth a line of its own as a job goes on: each change of state, and each failure.

use jiff::SignedDuration;
use muster_api::{ConditionKind, Failure, Progress, Truth};

use crate::{
    terminal::escape,
    view::{Canvas, JobView, Tone, goodput, words},
};

const LAST_LINES: usize = 10;
/// Without a bar, progress gets a line at each tenth of the way, and at least this often.
const PROGRESS_INTERVAL: SignedDuration = SignedDuration::from_mins(1);

#[derive(Default)]
pub struct Narrator {
    title: String,
    risk: Option<String>,
    failures: Vec<Failure>,
    progress: Option<Progress>,
}

impl Narrator {
    /// The lines to add, now that the job is as given.
    pub fn continue_with(&mut self, job: &JobView, canvas: Canvas) -> Vec<String> {
        let mut lines = Vec::new();
        for failure in job.status.failures.iter().filter(|it| !self.failures.contains(it)) {
            let paragraph = canvas.wrap("", &words::failure(failure));
            lines.extend(paragraph.iter().map(|line| canvas.paint(line, Tone::Warning)));
            let last_lines = words::last_lines(failure, LAST_LINES);
            lines.extend(last_lines.flat_map(|line| canvas.wrap(words::QUOTE, &line)));
        }
        self.failures.clone_from(&job.status.failures);

        let risk = job.condition(ConditionKind::SaveAtRisk, Truth::True);
        if let Some(risk) = risk.filter(|it| self.risk.as_ref() != Some(&it.reason)) {
            let paragraph = canvas.wrap("Saves: ", &risk.message);
            lines.extend(paragraph.iter().map(|line| canvas.paint(line, Tone::Warning)));
            self.risk = Some(risk.reason.clone());
        }

        let has_bar = canvas.width.is_some();
        if let Some(progress) = &job.status.progress
            && (job.is_finished() || !has_bar && self.is_worth_a_line(progress))
        {
            lines.extend(canvas.wrap("", &words::progress(progress, !job.is_finished())));
            self.progress = Some(progress.clone());
        }

        if job.is_finished() {
            lines.extend(
                job.status.goodput.iter().flat_map(|it| goodput::draw("Goodput: ", it, canvas)),
            );
            let waste =
                job.degraded().into_iter().flat_map(|it| canvas.wrap("Degraded: ", &it.message));
            lines.extend(waste.map(|line| canvas.paint(&line, Tone::Warning)));
        }

        let diagnosis = job.diagnosis();
        let title = escape(&diagnosis.title());
        // Every job is pending for a moment. Where there is a bar, it says so.
        let is_fleeting = has_bar && job.status.observed_generation.is_none() && !job.is_finished();
        if title != self.title && !is_fleeting {
            let mut paragraph = canvas.wrap("", &format!("{title}: {}", diagnosis.message));
            if let Some(first) = paragraph.first_mut() {
                *first = first.replacen(&title, &canvas.paint(&title, diagnosis.tone), 1);
            }
            lines.extend(paragraph);
            self.title = title;
        }
        lines
    }

    fn is_worth_a_line(&self, progress: &Progress) -> bool {
        let tenths = |progress| words::percent(progress).map(|percent| percent / 10);
        self.progress.as_ref().is_none_or(|told| {
            tenths(told) != tenths(progress)
                || progress.time.duration_since(told.time) >= PROGRESS_INTERVAL
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::view::samples::{self, TERMINAL, condition};

    fn life(canvas: Canvas) -> String {
        let at = |step: u32, time| json!({"step": step, "total": 1000, "rate": "2", "secondsLeft": (1000 - step) / 2, "time": time});
        let stalled = condition("Stalled", "True", "Frozen", "worker-1 is frozen.");
        let risk = condition("SaveAtRisk", "True", "EphemeralStorage", "Checkpoints go to /out.");
        let failures = json!([samples::failure("worker-1", "epoch 3\n\u{1b}[2Jloss is NaN")]);
        let changes = [
            json!({"observedGeneration": null}),
            json!({"phase": "Starting", "message": "Waiting for worker-0 and worker-1."}),
            json!({"phase": "Starting", "message": "Waiting for worker-1."}),
            json!({"progress": at(10, "2030-01-01T10:00:00Z")}),
            json!({"progress": at(30, "2030-01-01T10:00:10Z")}),
            json!({"progress": at(90, "2030-01-01T10:01:00Z")}),
            json!({"progress": at(110, "2030-01-01T10:01:10Z")}),
            json!({"conditions": [risk]}),
            json!({"conditions": [risk, stalled]}),
            json!({"phase": "Restarting", "message": "worker-1 failed.", "failures": failures}),
            json!({"failures": failures}),
            json!({"phase": "Succeeded", "message": "worker-0 succeeded.", "failures": failures,
                   "progress": at(1000, "2030-01-01T11:00:00Z"), "goodput": samples::goodput(),
                   "conditions": [condition("Degraded", "True", "NotFinite", "The loss is NaN.")]}),
        ];
        let mut narrator = Narrator::default();
        let lines = changes.map(|status| narrator.continue_with(&samples::job(2, status), canvas));
        lines.concat().join("\n")
    }

    #[test]
    fn beside_a_bar_each_state_and_failure_is_told_once() {
        insta::assert_snapshot!(life(TERMINAL));
    }

    #[test]
    fn in_a_pipe_progress_is_told_too_but_not_at_every_change() {
        insta::assert_snapshot!(life(Canvas::PIPE));
    }
}

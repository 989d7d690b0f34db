//! The narrator on stderr, and in a terminal a progress bar below it.

use std::time::Duration;

use console::Term;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use muster_api::{ConditionKind, Phase};

use super::narrator::Narrator;
use crate::{
    terminal,
    view::{JobView, words},
    wait::JobEvent,
};

const WITH_TOTAL: &str = "{spinner} {elapsed_precise} [{bar:16}] {wide_msg}";
const WITHOUT_TOTAL: &str = "{spinner} {elapsed_precise} {wide_msg}";
/// The most that those take before the message.
const MARGIN: usize = 30;
const TICK: Duration = Duration::from_millis(200);

pub struct Bar {
    bar: ProgressBar,
    narrator: Narrator,
}

impl Bar {
    pub fn new(is_shown: bool) -> Self {
        let target = match terminal::canvas(&Term::stderr()).width {
            Some(_) if is_shown => ProgressDrawTarget::stderr(),
            _ => ProgressDrawTarget::hidden(),
        };
        let bar = ProgressBar::with_draw_target(Some(100), target).with_style(style(WITHOUT_TOTAL));
        bar.enable_steady_tick(TICK);
        Self { bar, narrator: Narrator::default() }
    }

    pub fn on_event(&mut self, event: JobEvent) {
        match event {
            JobEvent::Note(note) => self.bar.suspend(|| terminal::note(note)),
            JobEvent::Job(job) => {
                self.show(job);
                let stderr = Term::stderr();
                for line in self.narrator.continue_with(job, terminal::canvas(&stderr)) {
                    // If stderr fails, there is nowhere left to say so.
                    let _ = self.bar.suspend(|| stderr.write_line(&line));
                }
            }
        }
    }

    fn show(&self, job: &JobView) {
        let status = &job.status;
        let progress = (status.progress.as_ref())
            .filter(|it| status.phase == Phase::Running && it.attempt == status.attempt);
        let percent = progress.and_then(words::percent);
        self.bar.set_style(style(if percent.is_some() { WITH_TOTAL } else { WITHOUT_TOTAL }));
        self.bar.set_position(percent.unwrap_or_default().unsigned_abs());
        // The bar would cut a number short without a sign of it.
        let mut canvas = terminal::canvas(&Term::stderr());
        canvas.width = canvas.width.map(|width| width.saturating_sub(MARGIN).max(1));
        self.bar.set_message(canvas.clip(&match progress {
            Some(progress) if status.holds(ConditionKind::Stalled) => {
                format!("stalled at {}", words::progress(progress, false))
            }
            Some(progress) => words::progress(progress, true),
            None => job.diagnosis().message,
        }));
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

fn style(template: &str) -> ProgressStyle {
    let style = ProgressStyle::with_template(template);
    style.unwrap_or_else(|_| ProgressStyle::default_spinner()).progress_chars("=> ")
}

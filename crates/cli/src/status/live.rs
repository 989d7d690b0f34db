//! `status --watch`. A terminal is redrawn in place, and a pipe gets one report after another.

use std::{io, process::ExitCode, time::Duration};

use anyhow::Result;
use console::{Term, truncate_str};
use kube::api::DynamicObject;
use muster_api::{ConditionKind, Truth};
use muster_plan::Reason;
use tokio::time::{Instant, timeout_at};

use super::{Options, observer::Observer};
use crate::{
    connection::Connection,
    outcome::Outcome,
    terminal,
    updates::{Update, Updates},
    view::{Canvas, Format, JobView},
};

const PAUSE: Duration = Duration::from_secs(2);
/// Each look lists every pod and asks every agent, so a large job is looked at less often.
const PAUSE_PER_REPLICA: Duration = Duration::from_millis(10);

pub async fn watch(
    options: &Options,
    object: &DynamicObject,
    connection: &Connection,
    observer: &Observer<'_>,
) -> Result<ExitCode> {
    let mut updates = Updates::after(object, connection);
    let mut job = JobView::of(object);
    let mut display = Display { format: options.output, last: None };
    let (mut outage, mut is_deleted) = (None, false);
    loop {
        let mut report = observer.report(job.clone()).await;
        report.notes.extend(outage.iter().map(|cause| format!("this is out of date: {cause}")));
        let canvas = terminal::canvas(&Term::stdout());
        let is_last = is_over(&job) || is_deleted;
        display.show(options.text(&report, canvas), canvas, is_last)?;
        if is_last {
            return Ok(ExitCode::SUCCESS);
        }

        let size = job.spec.as_ref().map_or(0, |spec| spec.size());
        let next_look = Instant::now() + PAUSE.max(PAUSE_PER_REPLICA * size);
        while let Ok(update) = timeout_at(next_look, updates.next()).await {
            match update? {
                Update::Changed(object) => job = JobView::of(&object),
                Update::Lost(cause) => outage = Some(cause),
                Update::Regained => outage = None,
                Update::Deleted if job.is_finished() => is_deleted = true,
                Update::Deleted => {
                    terminal::error(crate::wait::deleted(&job.name));
                    return Ok(Outcome::Deleted.into());
                }
            }
            if is_over(&job) || is_deleted {
                break;
            }
        }
    }
}

/// Whether it has its verdict, and no pod is still on its way out.
fn is_over(job: &JobView) -> bool {
    let unreleased = job.condition(ConditionKind::Released, Truth::False);
    job.is_finished() && unreleased.and_then(Reason::of) != Some(Reason::PodsRemain)
}

struct Display {
    format: Option<Format>,
    last: Option<(String, Canvas)>,
}

impl Display {
    fn show(&mut self, text: String, canvas: Canvas, is_last: bool) -> io::Result<()> {
        let width = canvas.width.filter(|_| self.format.is_none());
        let text = match width {
            // What wraps or scrolls away can't be drawn over.
            Some(width) if !is_last => (text.lines().take(canvas.height.saturating_sub(1)))
                .map(|line| truncate_str(line, width, "").into_owned() + "\n")
                .collect(),
            _ => text,
        };
        let before = match (&self.last, width, self.format) {
            (Some((last, size)), ..) if *last == text && *size == canvas => return Ok(()),
            (None, ..) | (_, _, Some(Format::Json)) => String::new(),
            (_, _, Some(Format::Yaml)) => "---\n".to_owned(),
            (_, None, None) => "\n".to_owned(),
            (Some((last, size)), ..) if *size == canvas => {
                format!("\r\x1b[{}A\x1b[J", last.lines().count())
            }
            // A resize has moved the old lines.
            _ => "\x1b[H\x1b[J".to_owned(),
        };
        terminal::print(&(before + &text))?;
        self.last = Some((text, canvas));
        Ok(())
    }
}

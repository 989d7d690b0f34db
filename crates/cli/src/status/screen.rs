//! The screen: the diagnosis, then the facts, then the replicas.

use jiff::Timestamp;
use muster_api::{ConditionKind, Phase, Truth};

use super::{attempts, report::Report, rows};
use crate::view::{Canvas, JobView, Tone, goodput, words};

const PROGRESS: &str = "Progress";

pub fn draw(report: &Report, now: Timestamp, canvas: Canvas) -> String {
    let job = &report.job;
    let diagnosis = job.diagnosis();
    let title = canvas.wrap("", &format!("{}: {}", job.name, diagnosis.title()));
    let mut lines: Vec<_> = title.iter().map(|line| canvas.paint(line, diagnosis.tone)).collect();
    lines.extend(canvas.wrap("", &diagnosis.message));
    lines.push(String::new());
    let label = |name| format!("{name:13}");
    for (name, fact) in facts(job, now) {
        lines.extend(fact.iter().flat_map(|fact| canvas.wrap(&label(name), fact)));
        let goodput = job.status.goodput.iter().filter(|_| name == PROGRESS);
        lines.extend(goodput.flat_map(|it| goodput::draw(&label("Goodput"), it, canvas)));
    }
    // They matter while nothing has run since.
    let max_lines = match job.status.phase {
        Phase::Failed => 6,
        Phase::Restarting | Phase::Starting => 3,
        _ => 0,
    };
    let failure = job.status.failures.last().into_iter();
    let last_lines = failure.flat_map(|failure| words::last_lines(failure, max_lines));
    lines.extend(last_lines.map(|line| canvas.clip(&format!("{}{line}", words::QUOTE))));
    let names = ["Attempts"].into_iter().chain(std::iter::repeat(""));
    let attempts = names.zip(attempts::lines(&job.status, now));
    lines.extend(attempts.map(|(name, line)| canvas.clip(&(label(name) + &line))));

    let notes = report.notes.iter().flat_map(|note| canvas.wrap("note: ", note));
    let mut notes: Vec<_> = notes.map(|line| canvas.paint(&line, Tone::Warning)).collect();
    if !notes.is_empty() {
        notes.insert(0, String::new());
    }
    if !report.replicas.is_empty() {
        lines.push(String::new());
        // The last line is the prompt's.
        let room = canvas.height.saturating_sub(lines.len() + notes.len() + 1);
        lines.extend(rows::draw(report, room, canvas));
    }
    lines.into_iter().chain(notes).map(|line| line + "\n").collect()
}

fn facts(job: &JobView, now: Timestamp) -> [(&'static str, Option<String>); 12] {
    let status = &job.status;
    let ago = |time| words::between(time, now);
    let is_stalled = status.holds(ConditionKind::Stalled);
    let progress = status.progress.as_ref().map(|progress| {
        let is_current = status.phase == Phase::Running && progress.attempt == status.attempt;
        let words = words::progress(progress, is_current && !is_stalled);
        // Its age explains why the replicas are ahead of it.
        if is_current { format!("{words} ({} ago)", ago(progress.time)) } else { words }
    });
    let save = status.last_save.as_ref().map(|save| {
        let outcome = || format!("{:?}", save.outcome);
        format!("attempt {}: {}", save.attempt, save.message.clone().unwrap_or_else(outcome))
    });
    let failure =
        status.failures.last().map(|it| format!("{}, {} ago", words::failure(it), ago(it.time)));
    let message = |kind, truth, reasons: &[&str]| {
        let condition = job.condition(kind, truth).filter(|it| reasons.contains(&&*it.reason));
        condition.map(|it| it.message.clone())
    };
    let stacks = (is_stalled && !job.is_finished())
        .then(|| format!("kubectl muster stacks -n {} {}", job.namespace, job.name));
    let unreleased = ["PodsRemain", "NodeLost", "Refused", "LeftRunning"];
    let unfiltered = ["AgentAbsent", "HookNotLoaded", "Unsupported"];
    [
        ("Job", summary(job, now)),
        (PROGRESS, progress),
        (
            "Degraded",
            job.degraded().map(|it| it.message.clone()).filter(|it| !status.message.contains(it)),
        ),
        ("Stacks", stacks),
        ("Shutdown", save),
        (
            "Saves",
            message(ConditionKind::SaveAtRisk, Truth::True, &["EphemeralStorage", "SlowSave"]),
        ),
        ("TensorBoard", status.condition(ConditionKind::TensorBoard).map(|it| it.message.clone())),
        ("Watchdog", message(ConditionKind::Stalled, Truth::Unknown, &["Unreachable"])),
        ("Network", message(ConditionKind::Isolated, Truth::False, &["HostNetwork"])),
        ("Filters", message(ConditionKind::DeviceFilters, Truth::False, &unfiltered)),
        ("Pods", message(ConditionKind::Released, Truth::False, &unreleased)),
        ("Last failure", failure),
    ]
}

fn summary(job: &JobView, now: Timestamp) -> Option<String> {
    let status = &job.status;
    let has_begun = status.attempt > 0;
    let time = match status.completion_time {
        Some(end) => Some(format!(
            "took {}, ended {} ago",
            words::between(status.start_time.unwrap_or(end), end),
            words::between(end, now)
        )),
        None => job.created.map(|created| format!("{} old", words::between(created, now))),
    };
    let parts = [
        has_begun.then(|| format!("attempt {}", status.attempt)),
        (has_begun && !job.is_finished()).then(|| format!("{} ready", status.ready)),
        has_begun.then(|| words::count(status.restarts.total, "restart")),
        time,
    ];
    parts.into_iter().flatten().reduce(|all, part| all + ", " + &part)
}

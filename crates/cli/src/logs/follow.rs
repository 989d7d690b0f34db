//! Gives each pod that starts a tailer, until the job has finished.

use std::collections::{HashMap, HashSet};
use std::io;
use std::pin::pin;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures::{FutureExt, StreamExt, future::LocalBoxFuture, stream::FuturesUnordered};
use muster_api::Cleanup;
use tokio::{sync::watch, time::interval};

use super::{
    Reading,
    cursor::Cursor,
    feed::{self, PodEvent},
    printer::Printer,
    story::{Story, Voice},
    tailer::{Outcome, Tailer},
    trainers::{State, Subject, Trainer},
};
use crate::{
    connection::Connection,
    terminal,
    updates::{Update, Updates},
    view::JobView,
};

const TICK: Duration = Duration::from_millis(500);
/// How long after the verdict to wait for the last words of replicas that are being stopped.
const LINGER: Duration = Duration::from_secs(60);

/// Returns whether every log that exists was read.
pub async fn to_the_end(
    reading: &Reading,
    connection: &Connection,
    subject: &Subject,
    printer: &Printer,
    voice: Voice,
    cursors: Vec<(Trainer, Option<Cursor>)>,
) -> Result<bool> {
    let (count, most) = (subject.replicas.len(), reading.max_log_requests);
    if count > most.into() && !subject.status.phase.is_final() {
        terminal::note(format_args!(
            "{most} of {count} replicas are followed live, and the rest in turns: narrow it with \
             --role or --replica, or raise --max-log-requests"
        ));
    }
    let tailer = Tailer::new(connection.pods(), printer, most);
    let mut pods = Pods { tailer: &tailer, states: HashMap::new(), tails: FuturesUnordered::new() };
    cursors.into_iter().for_each(|(trainer, cursor)| pods.adopt(trainer, cursor));
    let mut status = subject.status.clone();
    let mut story = Story::new(&subject.job.name, &status, printer, voice);
    story.tell(&status);

    let mut feed = pin!(feed::open(connection.pods(), subject));
    let mut updates = Updates::after(&subject.object, connection);
    let (mut ticks, mut finished) = (interval(TICK), None);
    loop {
        tokio::select! {
            Some(outcome) = pods.tails.next() => story.record(outcome?),
            Some(event) = feed.next() => match event.context("can't follow the job's pods")? {
                PodEvent::Listed(trainers) => pods.replace(trainers),
                PodEvent::Changed(trainer) => pods.update(trainer),
                PodEvent::Deleted(trainer) => pods.remove(trainer),
            },
            update = updates.next() => match update? {
                Update::Changed(job) => {
                    status = JobView::of(&job).status;
                    story.tell(&status);
                }
                Update::Deleted => break,
                Update::Lost(why) => terminal::note(format_args!("trying again: {why}")),
                Update::Regained => {}
            },
            _ = ticks.tick() => {
                story.explain_gaps(&status)?;
                if story.is_refused {
                    return Ok(false);
                }
                if status.phase.is_final()
                    && (pods.tails.is_empty()
                        || subject.job.cleanup == Cleanup::None
                        || finished.get_or_insert_with(Instant::now).elapsed() > LINGER)
                {
                    break;
                }
            }
        }
    }

    // A pod's events may come later than the job's.
    if let Ok((trainers, _)) = subject.trainers(&connection.pods()).await {
        pods.replace(trainers);
    }
    pods.wind_up();
    while let Some(outcome) = pods.tails.next().await {
        story.record(outcome?);
    }
    story.explain_gaps(&status)?;
    story.end(&status);
    Ok(story.is_whole)
}

struct Pods<'a> {
    tailer: &'a Tailer<'a>,
    /// By UID. A pod stays here when its log has been read, so that it is not read again.
    states: HashMap<String, watch::Sender<State>>,
    tails: FuturesUnordered<LocalBoxFuture<'a, io::Result<Outcome>>>,
}

impl Pods<'_> {
    fn adopt(&mut self, trainer: Trainer, cursor: Option<Cursor>) {
        let (sender, state) = watch::channel(trainer.state);
        self.states.insert(trainer.uid.clone(), sender);
        if let Some(cursor) = cursor {
            self.tails.push(self.tailer.run(trainer, cursor, state).boxed_local());
        }
    }

    fn update(&mut self, trainer: Trainer) {
        match (self.states.get(&trainer.uid), trainer.state) {
            (_, State::Waiting) | (None, State::Gone) => {}
            (Some(state), now) => drop(state.send_replace(now)),
            (None, _) => self.adopt(trainer, Some(Cursor::default())),
        }
    }

    fn remove(&mut self, trainer: Trainer) {
        let uid = trainer.uid.clone();
        self.update(trainer);
        self.forget_unless(|other| other != uid);
    }

    fn replace(&mut self, trainers: Vec<Trainer>) {
        let present: HashSet<_> = trainers.iter().map(|it| it.uid.as_str()).collect();
        self.forget_unless(|uid| present.contains(uid));
        trainers.into_iter().for_each(|trainer| self.update(trainer));
    }

    fn forget_unless(&mut self, exists: impl Fn(&str) -> bool) {
        for (_, state) in self.states.extract_if(|uid, _| !exists(uid)) {
            state.send_replace(State::Gone);
        }
    }

    /// Has the tailers of pods that still run read what there is, and stop.
    fn wind_up(&mut self) {
        for (_, state) in self.states.extract_if(|_, state| *state.borrow() == State::Running) {
            state.send_replace(State::Ended);
        }
    }
}

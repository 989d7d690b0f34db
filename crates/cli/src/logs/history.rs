//! What the replicas have logged so far.

use std::collections::BTreeMap;
use std::io;

use anyhow::{Context, Result};
use futures::{StreamExt, stream};
use k8s_openapi::api::core::v1::Pod;
use kube::{Api, api::LogParams};
use muster_api::{Replica, Status};
use tokio::time::timeout;

use super::{
    Reading, Trouble,
    cursor::Cursor,
    lines::Line,
    previous::{Excerpt, Failed},
    printer::Printer,
    reader::{Reader, TIMEOUT},
    spool::{Blocks, Spool},
    trainers::{State, Subject, Trainer},
};
use crate::{connection::Connection, terminal, view::words::in_brief};

const AT_ONCE: usize = 32;
const PRINT_AT: usize = 32 << 10;

pub struct History {
    /// Whether every log that exists was read.
    pub is_whole: bool,
    /// Each pod that has started, with a cursor unless it is done with. `None` if logs are refused.
    pub cursors: Option<Vec<(Trainer, Option<Cursor>)>>,
}

struct Log {
    trainer: Trainer,
    cursor: Cursor,
    blocks: Blocks,
    trouble: Option<Trouble>,
}

pub async fn print(
    reading: &Reading,
    connection: &Connection,
    subject: &Subject,
    printer: &Printer,
) -> Result<History> {
    let mut status = subject.status.clone();
    let failed = reading.previous.then(|| Failed::last(&subject.job.name, &status)).transpose()?;
    status.failures.retain(|it| failed.is_none_or(|failed| it.attempt == failed.attempt));
    let refused = |why: String| {
        printer.stand_in(&subject.replicas, &why, &status)?;
        Ok(History { is_whole: false, cursors: None })
    };
    let pods = connection.pods();
    let mut trainers = match subject.trainers(&pods).await {
        Ok((trainers, _)) => trainers,
        Err(kube::Error::Api(status)) if status.is_forbidden() => return refused(status.message),
        Err(error) => return Err(error).context("can't list the job's pods"),
    };

    trainers.retain(|it| failed.is_none_or(|failed| failed.ran_in(it)));

    let spool = Spool::new();
    let started = trainers.iter().filter(|it| matches!(it.state, State::Running | State::Ended));
    let mut downloads = stream::iter(started)
        .map(|trainer| download(reading, failed, &pods, trainer, &spool))
        .buffer_unordered(AT_ONCE);
    let mut logs = Vec::new();
    while let Some(log) = downloads.next().await {
        match log.context("can't keep the logs in a temporary file: set TMPDIR, or use --tail")? {
            Log { trouble: Some(Trouble::Refused(why)), .. } => return refused(why),
            log => logs.push(log),
        }
    }
    drop(downloads);

    let blocks = logs.iter_mut().map(|it| (it.trainer.replica, std::mem::take(&mut it.blocks)));
    let mut text = String::new();
    spool.merge(blocks.collect(), |replica, line| {
        text += &printer.format(replica, &line);
        if text.len() < PRINT_AT { Ok(()) } else { terminal::print(&std::mem::take(&mut text)) }
    })?;
    terminal::print(&text)?;

    explain_gaps(reading, subject, &status, printer, &trainers, &logs)?;
    let is_broken = |log: &Log| matches!(log.trouble, Some(Trouble::Broken(_)));
    let is_whole = !logs.iter().any(is_broken);
    let cursor = |log: Log| {
        let has_more =
            is_broken(&log) || log.trouble.is_none() && log.trainer.state == State::Running;
        (log.trainer, has_more.then_some(log.cursor))
    };
    Ok(History { is_whole, cursors: Some(logs.into_iter().map(cursor).collect()) })
}

async fn download(
    reading: &Reading,
    failed: Option<Failed>,
    pods: &Api<Pod>,
    trainer: &Trainer,
    spool: &Spool,
) -> io::Result<Log> {
    let (mut cursor, mut blocks) = (Cursor::default(), Blocks::default());
    // With --tail=0, one line is read and not shown, so that there is a place to follow from.
    let tail_lines = (reading.tail >= 0 && failed.is_none()).then_some(reading.tail.max(1));
    let mut spooled = Ok(());
    let mut excerpt = failed.map(|it| Excerpt::new(it, reading.tail));
    let mut keep = |lines: Vec<Line>| match &mut excerpt {
        Some(excerpt) => lines.into_iter().for_each(|line| excerpt.push(line)),
        None if reading.tail != 0 && spooled.is_ok() => spooled = spool.append(&mut blocks, lines),
        None => {}
    };
    let read = async {
        let params = LogParams { tail_lines, ..LogParams::default() };
        let mut reader = Reader::open(pods, trainer, &mut cursor, params).await?;
        while let Some(lines) =
            timeout(TIMEOUT, reader.next()).await.map_err(|_| Trouble::silence())??
        {
            keep(lines);
        }
        let will_be_read_again = reading.follow && trainer.state == State::Running;
        keep(Vec::from_iter(reader.finish()?.filter(|_| !will_be_read_again)));
        Ok(())
    };
    let mut trouble = read.await.err();
    if let Some(Excerpt { lines, .. }) = excerpt {
        trouble = trouble.or((lines.is_empty() && reading.tail != 0).then_some(Trouble::Gone));
        spooled = spool.append(&mut blocks, lines.into());
    }
    spooled.map(|()| Log { trainer: trainer.clone(), cursor, blocks, trouble })
}

fn explain_gaps(
    reading: &Reading,
    subject: &Subject,
    status: &Status,
    printer: &Printer,
    trainers: &[Trainer],
    logs: &[Log],
) -> io::Result<()> {
    let states: BTreeMap<_, _> = trainers.iter().map(|it| (it.replica, it.state)).collect();
    let troubles: BTreeMap<_, _> =
        logs.iter().map(|it| (it.trainer.replica, &it.trouble)).collect();
    let [mut gone, mut waiting, mut broken]: [Vec<Replica>; 3] = Default::default();
    let mut cause = None;
    for &replica in &subject.replicas {
        let has_had_pod = (status.roles.get(&replica.role))
            .is_some_and(|role| role.launched_indexes.contains(replica.index));
        match (states.get(&replica), troubles.get(&replica)) {
            (_, Some(None)) => {}
            (_, Some(Some(Trouble::Broken(why)))) => {
                broken.push(replica);
                cause.get_or_insert(why);
            }
            _ if reading.previous => gone.push(replica),
            (Some(State::Waiting), _) => waiting.push(replica),
            (None, _) if !has_had_pod => waiting.push(replica),
            _ => gone.push(replica),
        }
    }
    let why = match gone.len() {
        _ if reading.previous => "the attempt that failed has left none",
        1 => "its pod is gone",
        _ => "their pods are gone",
    };
    printer.stand_in(&gone, why, status)?;
    if reading.follow {
        return Ok(());
    }
    if let Some(cause) = cause {
        terminal::error(format_args!("can't read all of {}: {cause}", in_brief(broken)));
    }
    let why = format!("not started. The job is {:?}: {}", status.phase, status.message);
    printer.stand_in(&waiting, why.trim_end_matches([':', ' ']), status)
}

//! The table of replicas, in the room that there is: the troubled ones, and the rest summed up.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::{
    replica::{Phase, ReplicaView},
    report::{self, Report},
};
use crate::view::{
    Canvas, Tone,
    table::{self, Cell},
    words,
};

const HEADER: [&str; 6] = ["REPLICA", "NODE", "PHASE", "STEP", "HEARTBEAT", "RESTARTS"];
const NODE: usize = 1;
/// So many troubled replicas are shown even if the screen then scrolls.
const MIN_ROWS: usize = 2;
/// A shorter silence is only the time between two beats.
const LATE_SECONDS: u32 = 15;

/// The replicas that share a row.
type Row<'a> = Vec<&'a ReplicaView>;

pub fn draw(report: &Report, room: usize, canvas: Canvas) -> Vec<String> {
    let rows = choose(report, room.saturating_sub(1));
    let header = HEADER.map(|name| Cell::new(name, Tone::Faint)).to_vec();
    let cells: Vec<_> = [header].into_iter().chain(rows.iter().map(|row| cells(row))).collect();
    let lines = table::lay_out(&cells, Some(NODE), canvas);
    let troubles = [None].into_iter().chain(rows.iter().map(|row| trouble(row)));
    let with_trouble = |(line, trouble): (String, Option<&str>)| {
        let trouble = trouble.map(|it| canvas.paint(&canvas.clip(&format!("  {it}")), Tone::Faint));
        [line].into_iter().chain(trouble)
    };
    lines.into_iter().zip(troubles).flat_map(with_trouble).collect()
}

fn choose(report: &Report, room: usize) -> Vec<Row<'_>> {
    let fits = |rows: &[Row]| {
        rows.iter().map(|row| 1 + usize::from(trouble(row).is_some())).sum::<usize>() <= room
    };
    let everyone: Vec<_> = report.replicas.iter().map(|replica| vec![replica]).collect();
    if fits(&everyone) {
        return everyone;
    }
    let blamed = report::blamed(&report.job);
    let fewest_restarts = report.replicas.iter().map(|it| it.restarts).min().unwrap_or_default();
    let (mut troubled, well): (Row, Row) = report.replicas.iter().partition(|it| {
        Some(it.replica) == blamed
            || it.trouble.is_some()
            || it.phase <= Phase::Restarting
            || it.heartbeat_age_seconds >= Some(LATE_SECONDS)
            || it.restarts > fewest_restarts
    });
    troubled.sort_by_key(|it| {
        let signs = (it.is_silent, it.heartbeat_age_seconds, it.restarts);
        (Some(it.replica) != blamed, it.phase, Reverse(signs))
    });
    let showing = |count: usize| {
        let rest = troubled.iter().skip(count).chain(&well).copied();
        troubled
            .iter()
            .take(count)
            .map(|&replica| vec![replica])
            .chain(group(rest))
            .collect::<Vec<_>>()
    };
    let mut choices = (MIN_ROWS..=room.min(troubled.len())).rev().map(showing);
    choices.find(|rows| fits(rows)).unwrap_or_else(|| showing(MIN_ROWS))
}

fn group<'a>(replicas: impl Iterator<Item = &'a ReplicaView>) -> impl Iterator<Item = Row<'a>> {
    let mut groups = BTreeMap::<_, Row>::new();
    for it in replicas {
        groups.entry((it.phase, !it.is_silent, it.replica.role)).or_default().push(it);
    }
    groups.into_values()
}

fn trouble<'a>(row: &[&'a ReplicaView]) -> Option<&'a str> {
    let trouble = row.first()?.trouble.as_deref();
    trouble.filter(|_| row.iter().all(|other| other.trouble.as_deref() == trouble))
}

fn cells(row: &[&ReplicaView]) -> Vec<Cell> {
    let Some(first) = row.first() else { return Vec::new() };
    let name = match row.len() {
        1 => first.replica.to_string(),
        count => format!("{} x{count}", first.replica.role),
    };
    let nodes: BTreeSet<_> = row.iter().filter_map(|it| it.node.as_deref()).collect();
    let node = match nodes.len() {
        0 | 1 => nodes.into_iter().collect(),
        count => words::count(count, "node"),
    };
    let tone = match first.phase {
        Phase::Failed | Phase::Frozen | Phase::Stalled => Tone::Bad,
        Phase::Restarting | Phase::Pending | Phase::Waiting => Tone::Warning,
        Phase::Running | Phase::Serving | Phase::Succeeded => Tone::Good,
        _ => Tone::Plain,
    };
    let heartbeat = match row.iter().filter_map(|it| it.heartbeat_age_seconds).max() {
        _ if first.is_silent => Cell::new("none", Tone::Warning),
        Some(age @ LATE_SECONDS..) => Cell::new(words::duration(age.into()), Tone::Warning),
        age => Cell::plain(age.map(|age| words::duration(age.into())).unwrap_or_default()),
    };
    vec![
        Cell::plain(name),
        Cell::plain(node),
        Cell::new(format!("{:?}", first.phase), tone),
        range(row.iter().filter_map(|it| it.step)),
        heartbeat,
        range(row.iter().map(|it| it.restarts.into())),
    ]
}

fn range(numbers: impl Iterator<Item = u64> + Clone) -> Cell {
    Cell::plain(match numbers.clone().min().zip(numbers.max()) {
        None => String::new(),
        Some((least, most)) if least == most => least.to_string(),
        Some((least, most)) => format!("{least}-{most}"),
    })
}

//! Puts each line behind the name of its replica.

use std::collections::BTreeMap;
use std::io;

use console::{Color, Style, Term};
use muster_api::{Failure, Replica, Status};

use super::lines::{Line, Splitter};
use crate::{
    terminal,
    view::{text, words::in_brief},
};

/// No red, which would read as a failure.
const COLOURS: [Color; 5] = [Color::Cyan, Color::Green, Color::Yellow, Color::Magenta, Color::Blue];

pub struct Printer {
    /// `JOB/`, where several jobs are printed.
    prefix: String,
    width: usize,
    has_colour: bool,
    has_times: bool,
}

impl Printer {
    pub fn new(job: Option<&str>, replicas: &[Replica], has_times: bool) -> Self {
        let width = replicas.iter().map(|it| it.to_string().len()).max().unwrap_or(0);
        let prefix = job.map(|it| format!("{it}/")).unwrap_or_default();
        Self { prefix, width, has_colour: terminal::canvas(&Term::stdout()).has_colour, has_times }
    }

    pub fn format(&self, replica: Replica, Line { time, text }: &Line) -> String {
        let turn = replica.role as usize + replica.index as usize;
        let colour = COLOURS.get(turn % COLOURS.len()).copied().unwrap_or(Color::Cyan);
        let style = Style::new().fg(colour).force_styling(self.has_colour);
        let name =
            style.apply_to(format!("{}{:2$} |", self.prefix, replica.to_string(), self.width));
        match time {
            Some(time) if self.has_times => format!("{name} {time:.9} {text}\n"),
            _ => format!("{name} {text}\n"),
        }
    }

    pub fn print(&self, replica: Replica, lines: &[Line]) -> io::Result<()> {
        terminal::print(&lines.iter().map(|line| self.format(replica, line)).collect::<String>())
    }

    /// Says why these replicas' logs are missing, and prints what status kept of their failures.
    pub fn stand_in(&self, replicas: &[Replica], why: &str, status: &Status) -> io::Result<()> {
        if replicas.is_empty() {
            return Ok(());
        }
        terminal::note(format_args!(
            "no log of {}{}: {why}",
            self.prefix,
            in_brief(replicas.iter().copied())
        ));
        let latest: BTreeMap<Replica, &Failure> = (status.failures.iter())
            .filter_map(|failure| Some((Replica::parse(&failure.replica)?, failure)))
            .filter(|(replica, _)| replicas.contains(replica))
            .collect();
        for (replica, Failure { attempt, reason, last_lines, .. }) in latest {
            let Some(last_lines) = last_lines else { continue };
            terminal::note(format_args!(
                "{replica} failed in attempt {attempt} ({}), and the job's status kept this:",
                text::plain(reason),
            ));
            let lines = format!("{}\n", last_lines.trim_end());
            self.print(replica, &Splitter::default().push(lines.as_bytes()))?;
        }
        Ok(())
    }
}

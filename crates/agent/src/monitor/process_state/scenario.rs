//! A made-up program, for tests to act out second by second.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use nix::unistd::Pid;

use super::ProcessState;
use crate::link::message::Message;
use crate::system::clock::Time;
use crate::system::open_files::OpenFile;
use crate::system::processes::{Process, Usage};

#[derive(Default)]
pub struct Scenario {
    pub state: ProcessState,
    pub now: Time,
    family: Vec<Process>,
    beats: BTreeMap<i32, String>,
    sightings: BTreeMap<i32, String>,
    busy: BTreeSet<i32>,
    files: BTreeMap<i32, OpenFile>,
}

impl Scenario {
    /// So many idle processes, numbered from 1.
    pub fn of(processes: i32) -> Self {
        let process = |pid| Process {
            pid: Pid::from_raw(pid),
            parent: Pid::from_raw(0),
            name: format!("process-{pid}"),
            birth: (0, Pid::from_raw(pid)),
            reads_pipe: false,
            is_zombie: false,
            is_stopped: false,
            is_shell: false,
            usage: Usage::default(),
            hooks_usage: None,
            handled_signals: 0,
            ignored_signals: 0,
        };
        Self { family: (1..=processes).map(process).collect(), ..Self::default() }
    }

    pub fn process(&mut self, pid: i32) -> &mut Process {
        self.family.iter_mut().find(|it| it.pid.as_raw() == pid).unwrap()
    }

    pub fn says(&mut self, line: &str) -> &mut Self {
        self.state.record(self.now, Message::parse(line.as_bytes()).unwrap());
        self
    }

    /// Now, and every second from now on.
    pub fn beats(&mut self, pid: i32, fields: &str) -> &mut Self {
        let line = format!(r#"beat {{"pid":{pid},{fields}}}"#);
        self.says(&line).beats.insert(pid, line);
        self
    }

    /// Now, and after each beat from now on.
    pub fn shows(&mut self, pid: i32, fields: &str) -> &mut Self {
        let line = format!(r#"seen {{"pid":{pid},"thread":{pid},{fields}}}"#);
        self.says(&line).sightings.insert(pid, line);
        self
    }

    pub fn falls_silent(&mut self, pid: i32) -> &mut Self {
        self.beats.remove(&pid);
        self.sightings.remove(&pid);
        self
    }

    pub fn works(&mut self, pid: i32) -> &mut Self {
        self.busy.insert(pid);
        self
    }

    pub fn rests(&mut self, pid: i32) -> &mut Self {
        self.busy.remove(&pid);
        self.files.remove(&pid);
        self
    }

    /// A few bytes a second, until it rests.
    pub fn writes(&mut self, pid: i32, is_log: bool) -> &mut Self {
        self.files.insert(pid, OpenFile { path: "/a".into(), position: 0, appends: false, is_log });
        self
    }

    pub fn set_parent(&mut self, pid: i32, parent: i32) -> &mut Self {
        self.process(pid).parent = Pid::from_raw(parent);
        self
    }

    pub fn suspend(&mut self, pid: i32) -> &mut Self {
        self.process(pid).is_stopped = true;
        self.falls_silent(pid).rests(pid)
    }

    pub fn exits(&mut self, pid: i32) -> &mut Self {
        self.family.retain(|it| it.pid.as_raw() != pid);
        self.falls_silent(pid)
    }

    pub fn wait(&mut self, seconds: u32) -> &mut Self {
        for _ in 0..seconds {
            self.now += Duration::from_secs(1);
            for process in &mut self.family {
                let is_busy = self.busy.contains(&process.pid.as_raw());
                process.usage.cpu += Duration::from_millis(if is_busy { 900 } else { 10 });
            }
            for line in self.beats.clone().values().chain(self.sightings.clone().values()) {
                self.says(line);
            }
            self.files.values_mut().for_each(|file| file.position += 10);
            let files = |pid: Pid| self.files.get(&pid.as_raw()).into_iter().cloned().collect();
            self.state.examine(self.now, &self.family, files);
        }
        self
    }
}

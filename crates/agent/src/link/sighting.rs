//! Where the thread that trains was when somebody last looked: the hook's `sampler.py`, or the
//! agent itself if Python's lock is held.

use std::time::Duration;

use muster_protocol::{Doing, RankState};
use nix::unistd::Pid;
use serde_json::Value;

/// In bytes, for a function's name and for a file's.
const MAX_NAME_LEN: usize = 64;
const NOT_THE_USERS: [&str; 6] = [
    "/site-packages/",
    "/dist-packages/",
    "/lib/python3",
    "/_muster_hook/",
    "<frozen ",
    "__autograph_",
];
/// These wait for their peers with Python's lock held.
const WAITS_WITH_THE_LOCK: [&str; 3] = ["/tensorflow/python/", "/jax/", "/torch/distributed/"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sighting {
    /// The hook's own thread, which a signal can interrupt without harm.
    pub thread: Option<Pid>,
    /// From the stack alone, however short the call.
    pub doing: Doing,
    pub in_call: Duration,
    pub place: Option<String>,
    /// Empty while it makes steps.
    pub counts: Vec<(u32, u64)>,
    /// So far, and those of them that were outside any collective.
    pub samples: u64,
    pub own_samples: u64,
}

impl Sighting {
    pub(super) fn of(fields: &Value) -> Self {
        let count = |name| fields.get(name).and_then(Value::as_u64);
        let field = |name| fields.get(name).cloned().unwrap_or_default();
        let counts: Vec<_> = serde_json::from_value(field("counts")).unwrap_or_default();
        let seconds = field("in_call").as_f64().unwrap_or_default().min(u32::MAX.into());
        let at = field("place");
        let name = |part| at.get(part)?.as_str();
        let place = || Some(place(name("function")?, name("file")?, at.get("line")?.as_u64()?));
        Self {
            thread: count("thread").and_then(|it| it.try_into().ok()).map(Pid::from_raw),
            doing: serde_json::from_value(field("doing")).unwrap_or_default(),
            in_call: Duration::try_from_secs_f64(seconds).unwrap_or_default(),
            place: place(),
            counts: counts.into_iter().take(RankState::MAX_COUNTS).collect(),
            samples: count("samples").unwrap_or_default(),
            own_samples: count("own_samples").unwrap_or_default(),
        }
    }

    /// From what `faulthandler` wrote. The main thread comes last, with its innermost frame first.
    pub fn in_dump(dump: &str) -> Option<Self> {
        let (_, main) = dump.rsplit_once("(most recent call first):")?;
        let mut frames = main.lines().filter_map(|line| {
            let (file, rest) = line.trim().strip_prefix("File \"")?.rsplit_once("\", line ")?;
            let (number, function) = rest.split_once(" in ")?;
            Some((function, file, number.parse().ok()?))
        });
        let is_in = |file: &str, places: &[&str]| places.iter().any(|it| file.contains(it));
        let waits = is_in(frames.clone().next()?.1, &WAITS_WITH_THE_LOCK);
        let own = frames.find(|(_, file, _)| !is_in(file, &NOT_THE_USERS));
        Some(Self {
            doing: if waits { Doing::Collective } else { Doing::NativeCall },
            place: own.map(|(function, file, line)| place(function, file, line)),
            ..Self::default()
        })
    }
}

fn place(function: &str, path: &str, line: u64) -> String {
    let [function, file] = [function, path.rsplit('/').next().unwrap_or(path)].map(|name| {
        let short = name.split_at(name.floor_char_boundary(MAX_NAME_LEN)).0;
        short.replace(|it: char| it.is_control() || it == '"' || it == '\\', "?")
    });
    match function.as_str() {
        "<module>" => format!("at {file}:{line}"),
        _ => format!("in `{function}` at {file}:{line}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dump_gives_the_innermost_line_of_the_users_code_in_the_main_thread() {
        let dump = |innermost: &str| {
            Sighting::in_dump(&format!(
                r#"Current thread 0x01 (most recent call first):
  File "/app/feed.py", line 9 in prefetch

Thread 0x02 (most recent call first):
  File "{innermost}", line 53 in run
  File "/app/train.py", line 41 in load_batch
  File "/app/train.py", line 80 in <module>"#
            ))
        };
        let seen = dump("/usr/lib/python3.11/re/__init__.py").unwrap();
        assert_eq!(seen.place.unwrap(), "in `load_batch` at train.py:41");
        assert_eq!(seen.doing, Doing::NativeCall);
        let seen = dump("/venv/site-packages/tensorflow/python/eager/execute.py").unwrap();
        assert_eq!(seen.doing, Doing::Collective);
        assert_eq!(Sighting::in_dump("Thread 0x02 (most recent call first):\n"), None);
    }
}

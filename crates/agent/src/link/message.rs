//! What the program says: lines of `name value`. Any process may write them, so nothing is trusted.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use muster_protocol::{Activity, Failure, Filters};
use nix::unistd::Pid;
use serde_json::Value;

use crate::link::sighting::Sighting;
use crate::system::signals::Signal;

pub const MAX_METRICS: usize = 8;
/// In bytes. The hook counts characters, so a name of its own may be longer.
const MAX_METRIC_NAME_LEN: usize = 63;
/// In bytes. With the limits above, it keeps a heartbeat within its size.
const MAX_TEXT_LEN: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Filters(Filters),
    Beat(Pid, Box<Beat>),
    Seen(Pid, Box<Sighting>),
    /// A process has begun to import a framework. Its beats begin when that is done.
    Importing(Pid),
    /// A Python process has loaded the hook.
    Started {
        pid: Pid,
        parent: Pid,
    },
    /// A process's main module is over. It comes again, with no threads, once those have ended.
    Ended {
        pid: Pid,
        code: Option<u8>,
        threads: Option<String>,
    },
    Failed(Box<Failed>),
    /// This launcher is ending its ranks, since one has failed.
    Teardown(Pid),
    Step(u64),
    Total(u64),
    Metric(String, f64),
    QuietStart,
    QuietEnd,
    CanSave,
    Answer(Answer),
    Unfinished(Unfinished),
}

/// A new checkpoint's directory, which is not whole until `proof` exists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unfinished {
    pub path: PathBuf,
    pub proof: PathBuf,
    /// Where no resume would find it.
    pub aside: PathBuf,
}

/// A process has asked for an exit code other than 0, or its launcher has seen it fail.
#[derive(Clone, Debug, PartialEq)]
pub struct Failed {
    pub pid: Pid,
    pub ancestors: Vec<Pid>,
    pub failure: Failure,
    pub traceback: Option<String>,
    /// It prints nothing more, so what follows is its launcher's.
    pub has_exited: bool,
}

/// The content of the `checkpoint` and `pause` files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Now,
    Fence,
    At(u64),
}

impl fmt::Display for Request {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Now => write!(out, "now"),
            Self::Fence => write!(out, "fence"),
            Self::At(check) => write!(out, "at {check}"),
        }
    }
}

/// To a request for a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The first check that the process has not passed, and will wait at.
    Fence(u64),
    Saved,
    Failed,
}

/// The whole state of one Python process, which its hook sends about once a second.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Beat {
    pub phase: Activity,
    pub detail: Option<String>,
    pub steps: u64,
    pub global_step: Option<u64>,
    pub total: Option<u64>,
    pub metrics: BTreeMap<String, f64>,
    pub expects_steps: bool,
    /// Its training loop is over.
    pub finished: bool,
    pub quiet: bool,
    pub server: bool,
    pub missing: Option<Missing>,
    /// A session is closing.
    pub closing: bool,
    pub made_variables: bool,
    /// Set once it has joined its peers.
    pub rank: Option<u32>,
    /// Its place among the processes that wait for each other, in any framework.
    pub world: Option<World>,
    pub other_peers: bool,
    /// JAX has compiled something, with its peers if it has any.
    pub has_compiled: bool,
    /// The last few losses were not finite, whatever the metrics say.
    pub bad_loss: Option<f64>,
    pub in_collective: bool,
    /// In a save that the hook knows.
    pub saving: bool,
    /// The save is on a thread that makes no steps.
    pub saving_aside: bool,
    pub restoring: bool,
    /// In a section that the script has marked as quiet.
    pub marked: bool,
    /// The first step that it had not made when the agent asked.
    pub fence: Option<u64>,
    pub paused: bool,
    /// It saves when a checkpoint is wanted.
    pub saver: bool,
    /// It saves through the `muster` module, so ranks must agree on the step.
    pub in_step: bool,
    /// The hook drives its trainer's saver, with this many processes in all.
    pub saver_world: Option<u64>,
    /// How long its last save took, and the time between two points at which it could save.
    pub save_time: Duration,
    pub step_time: Duration,
    pub repeated_batches: Option<u64>,
    /// It saves here, and this dies with the pod.
    pub ephemeral_path: Option<String>,
    /// Its SIGTERM handler is a library's, and saves nothing.
    pub idle_handler: bool,
    /// The script's own is running.
    pub in_handler: bool,
    pub stacks_signal: Option<Signal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct World {
    pub rank: u32,
    pub size: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Missing {
    pub names: String,
    pub since_check: Duration,
    pub waiting: Duration,
}

impl Message {
    pub fn parse(line: &[u8]) -> Option<Self> {
        let line = str::from_utf8(line).ok()?.trim();
        Some(match line.split_once(' ').unwrap_or((line, "")) {
            ("filters", "Applied") => Self::Filters(Filters::Applied),
            ("filters", "NotNeeded") => Self::Filters(Filters::NotNeeded),
            ("filters", "Unsupported") => Self::Filters(Filters::Unsupported),
            ("filters", "UsersOwn") => Self::Filters(Filters::UsersOwn),
            ("beat", json) => {
                let fields: Value = serde_json::from_str(json).ok()?;
                Self::Beat(pid(fields.get("pid")?.as_i64()?)?, Box::new(Beat::of(&fields)))
            }
            ("seen", json) => {
                let fields: Value = serde_json::from_str(json).ok()?;
                Self::Seen(pid(fields.get("pid")?.as_i64()?)?, Box::new(Sighting::of(&fields)))
            }
            ("importing", own) => Self::Importing(pid(own.parse().ok()?)?),
            ("started", pids) => {
                let (own, parent) = pids.split_once(' ')?;
                Self::Started { pid: pid(own.parse().ok()?)?, parent: pid(parent.parse().ok()?)? }
            }
            ("ended", rest) => {
                let mut words = rest.splitn(3, ' ');
                let pid = pid(words.next()?.parse().ok()?)?;
                Self::Ended {
                    pid,
                    code: words.next()?.parse().ok(),
                    threads: words.next().map(text),
                }
            }
            ("failed", json) => Self::Failed(Failed::of(serde_json::from_str(json).ok()?)?.into()),
            ("teardown", launcher) => Self::Teardown(pid(launcher.parse().ok()?)?),
            ("step", number) => Self::Step(number.parse().ok()?),
            ("total", number) => Self::Total(number.parse().ok()?),
            ("metric", rest) => {
                let (name, value) = rest.rsplit_once(' ')?;
                let (name, value) = metric(name, value.parse().ok()?)?;
                Self::Metric(name, value)
            }
            ("quiet", "start") => Self::QuietStart,
            ("quiet", "end") => Self::QuietEnd,
            ("can-save", _) => Self::CanSave,
            ("fence", number) => Self::Answer(Answer::Fence(number.parse().ok()?)),
            ("saved", _) => Self::Answer(Answer::Saved),
            ("save-failed", _) => Self::Answer(Answer::Failed),
            ("unfinished", json) => {
                let fields: Value = serde_json::from_str(json).ok()?;
                let at = |name| fields.get(name)?.as_str().map(PathBuf::from);
                let (path, proof, aside) = (at("path")?, at("proof")?, at("aside")?);
                Self::Unfinished(Unfinished { path, proof, aside })
            }
            _ => return None,
        })
    }
}

impl Beat {
    /// Field by field, because a beat that was dropped for one odd value would look like silence.
    fn of(fields: &Value) -> Self {
        let flag = |name| fields.get(name).and_then(Value::as_bool).unwrap_or_default();
        let count = |name| fields.get(name).and_then(Value::as_u64);
        let words = |name| fields.get(name).and_then(Value::as_str).map(text);
        let time = |name| {
            let seconds = fields.get(name).and_then(Value::as_f64).unwrap_or_default();
            Duration::try_from_secs_f64(seconds.min(u32::MAX.into())).unwrap_or_default()
        };
        let metrics = fields.get("metrics").and_then(Value::as_object).into_iter().flatten();
        Self {
            phase: (fields.get("phase").cloned())
                .and_then(|phase| serde_json::from_value(phase).ok())
                .unwrap_or_default(),
            detail: words("detail"),
            steps: count("steps").unwrap_or_default(),
            global_step: count("global_step"),
            total: count("total"),
            metrics: metrics
                .filter_map(|(name, value)| {
                    metric(name, value.as_f64().or_else(|| value.as_str()?.parse().ok())?)
                })
                .take(MAX_METRICS)
                .collect(),
            expects_steps: flag("expects_steps"),
            finished: flag("finished"),
            quiet: flag("quiet"),
            server: flag("server"),
            missing: fields.get("missing").and_then(Missing::of),
            closing: flag("closing"),
            made_variables: flag("made_variables"),
            rank: count("rank").and_then(|rank| rank.try_into().ok()),
            in_collective: flag("in_collective"),
            world: (fields.get("world").cloned())
                .and_then(|world| serde_json::from_value(world).ok())
                .map(|(rank, size)| World { rank, size }),
            other_peers: flag("other_peers"),
            has_compiled: flag("has_compiled"),
            bad_loss: words("bad_loss").and_then(|it| it.parse().ok()),
            saving: flag("saving"),
            saving_aside: flag("saving_aside"),
            restoring: flag("restoring"),
            marked: flag("marked"),
            fence: count("fence"),
            paused: flag("paused"),
            saver: flag("saver"),
            in_step: flag("in_step"),
            saver_world: count("saver_world"),
            save_time: time("save_seconds"),
            step_time: time("step_seconds"),
            repeated_batches: count("repeated_batches"),
            ephemeral_path: words("ephemeral_path"),
            idle_handler: flag("idle_handler"),
            in_handler: flag("in_handler"),
            stacks_signal: count("stacks_signal").and_then(|it| it.try_into().ok()).map(Signal),
        }
    }
}

impl Failed {
    fn of(fields: Value) -> Option<Self> {
        let words = |name| fields.get(name).and_then(Value::as_str);
        let ancestors = fields.get("ancestors")?.as_array()?.iter();
        let failure = Failure {
            time: fields.get("time")?.as_i64()?,
            cause: (fields.get("cause").cloned())
                .and_then(|cause| serde_json::from_value(cause).ok())
                .unwrap_or_default(),
            rank: fields.get("rank").and_then(|rank| rank.as_u64()?.try_into().ok()),
            // The system keeps the low byte: `os._exit(-1)` gives 255.
            exit_code: Some(fields.get("code")?.as_i64()? as u8),
            exception: words("exception").map(text),
        };
        Some(Self {
            pid: pid(fields.get("pid")?.as_i64()?)?,
            ancestors: ancestors.filter_map(|it| pid(it.as_i64()?)).collect(),
            failure,
            traceback: words("traceback").map(|lines| format!("{lines}\n")),
            has_exited: fields.get("has_exited").is_some_and(|it| it == true),
        })
    }
}

impl Missing {
    fn of(fields: &Value) -> Option<Self> {
        let age = |name| Duration::try_from_secs_f64(fields.get(name)?.as_f64()?).ok();
        Some(Self {
            names: text(fields.get("names")?.as_str()?),
            since_check: age("since_check")?,
            waiting: age("waiting")?,
        })
    }
}

fn pid(number: i64) -> Option<Pid> {
    number.try_into().ok().filter(|&pid| pid > 0).map(Pid::from_raw)
}

fn metric(name: &str, value: f64) -> Option<(String, f64)> {
    (!name.is_empty()).then(|| (text(cut(name, MAX_METRIC_NAME_LEN)), value))
}

/// Short, and safe in a terminal.
fn text(raw: &str) -> String {
    cut(raw, MAX_TEXT_LEN).replace(char::is_control, " ")
}

fn cut(raw: &str, max_bytes: usize) -> &str {
    raw.split_at(raw.floor_char_boundary(max_bytes)).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_that_make_no_sense_are_skipped() {
        for line in [
            "step -1",
            "step",
            "metric loss high",
            "ended -1 0",
            r#"failed {"pid":7}"#,
            "metric loss",
            "quiet",
            "beat {",
            "beat []",
            r#"beat {"pid":-1}"#,
            r#"beat {"pid":0}"#,
        ] {
            assert_eq!(Message::parse(line.as_bytes()), None, "{line}");
        }
    }

    #[test]
    fn a_long_metric_name_is_cut_between_characters_and_not_dropped() {
        let line = format!("metric {} 0.5", "é".repeat(48));
        assert_eq!(Message::parse(line.as_bytes()), Some(Message::Metric("é".repeat(31), 0.5)));
    }

    #[test]
    fn an_odd_field_does_not_cost_the_beat() {
        let line = br#"beat {"pid":7,"steps":3,"total":-1,"phase":4,"detail":"a\u001bb","rank":2}"#;
        let beat = Beat { steps: 3, detail: Some("a b".into()), rank: Some(2), ..Beat::default() };
        assert_eq!(Message::parse(line), Some(Message::Beat(Pid::from_raw(7), Box::new(beat))));
    }
}

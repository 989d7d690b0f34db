use serde::{Deserialize, Serialize};

use crate::{Filters, Ledger, Progress, Save, SaveRisks, Unsaved, wire};

const PREFIX: &str = "muster: ";

/// The agent's account of how the program ended: the first line of the termination message.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ExitReport {
    /// The container was told to stop before the program ended, so its exit code proves nothing.
    pub told_to_go: bool,
    pub filters: Filters,
    /// What became of the shutdown checkpoint, if the program was told to go.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub save: Option<Save>,
    /// Why, if it was [`Save::Impossible`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsaved: Option<Unsaved>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub save_risks: Option<SaveRisks>,
    /// The checkpoint resumes at the start of its epoch, of which this many batches were done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeated_batches: Option<u64>,
    /// The step of the shutdown checkpoint, or else the last step, as heartbeats would show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<u64>,
    /// The program had finished, and the agent ended these threads, which kept it alive.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leftover_threads: Option<String>,
    /// The program had finished, and the agent ended it where it sat idle: in this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hung_in: Option<String>,
    /// The last step, with its total and metrics.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<Progress>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ledger: Option<Ledger>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
    /// A rank that had finished before the failure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_early: Option<u32>,
    /// The log's reader had stopped, so the last of the output never reached it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub output_cut: bool,
    /// The attempt that the program ran for, in a pod that can run more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<u32>,
    /// It was an order that told the program to go, and not a signal.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub halted: bool,
    /// An earlier run in this container made steps, and this one made none.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unproven: bool,
    /// Why the container was not kept for another run, as in "a process would not end".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsound: Option<String>,
}

/// The first failure among those that led to the container's end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Failure {
    /// In Unix milliseconds, by the node's clock.
    pub time: i64,
    pub cause: FailureCause,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<u32>,
    /// The process's own code, which a wrapper may have replaced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit_code: Option<u8>,
    /// As in `KeyError: 'label'`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exception: Option<String>,
}

/// From the most to the least likely to be where the trouble began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FailureCause {
    /// The pod would have trained alone, and the hook refused.
    BadLaunch,
    #[default]
    Own,
    /// The error says that another rank has gone.
    LostPeer,
    /// A launcher says that a process of its own has failed.
    #[serde(other)]
    Child,
}

impl ExitReport {
    /// The report's line, with its newline.
    pub fn encode(&self) -> String {
        format!("{PREFIX}{}\n", wire::encode(self))
    }

    /// Splits a termination message into the report, if it has one, and the text after it.
    pub fn split(message: &str) -> (Option<Self>, &str) {
        let (line, rest) = message.split_once('\n').unwrap_or((message, ""));
        match line.strip_prefix(PREFIX).and_then(|json| wire::decode(json.as_bytes()).ok()) {
            Some(report) => (Some(report), rest),
            None => (None, message),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_report_is_told_apart_from_the_text_after_it() {
        let report =
            ExitReport { told_to_go: true, filters: Filters::Applied, ..ExitReport::default() };
        let message = format!("{}loss is NaN\n", report.encode());
        assert_eq!(ExitReport::split(&message), (Some(report), "loss is NaN\n"));
    }

    #[test]
    fn a_message_without_a_report_is_kept_whole() {
        assert_eq!(ExitReport::split("muster: oops\nmore"), (None, "muster: oops\nmore"));
    }

    #[test]
    fn a_report_from_a_newer_agent_is_still_read() {
        let (report, _) = ExitReport::split(r#"muster: {"toldToGo":true,"filters":"New","x":1}"#);
        assert_eq!(report, Some(ExitReport { told_to_go: true, ..ExitReport::default() }));
    }
}

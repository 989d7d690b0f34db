//! Version 1, as running pods speak it. No message here may change.

#![cfg(test)]

use muster_protocol::*;
use serde_json::{Value, json};

const SETTINGS: &str = r#"{
    "version": 1, "holdSeconds": 1, "filters": "Strict", "terminationPath": "/a",
    "terminationBytes": 2, "port": 3,
    "shutdown": {
        "duty": "SaveInStep", "timeoutSeconds": 4, "exitCode": 5,
        "ranks": {"before": "b", "after": "c", "first": 6, "end": 7}
    }
}"#;

const ORDERS: &str = r#"{
    "version": 1, "serial": 1, "start": true, "time": 2,
    "timeouts": {"heartbeat": 3, "firstStep": 4, "step": 5, "exit": 6},
    "coordinator": {"address": "127.0.0.1:2223", "podUid": "a"}
}"#;

const HEARTBEAT: &str = r#"{
    "version": 1, "podUid": "a", "phase": "exiting", "detail": "b", "lame": true, "ordersSerial": 1,
    "filters": "UsersOwn", "hasServer": true, "frozenSeconds": 2,
    "progress": {"step": 3, "isGlobal": true, "total": 4, "stepsPerSecond": 0.5, "metrics": {"c": 0.25}},
    "missingVariables": {"names": "d", "secondsWaiting": 5, "secondsSinceCheck": 6},
    "secondsSinceVariablesMade": 7, "quiet": {"seconds": 8, "secondsSinceEnd": 9},
    "stall": {"kind": "Frozen", "seconds": 10, "detail": "e"},
    "save": "UnderWay", "fence": 11, "saveAtStep": 12
}"#;

const REPORT: &str = r#"{
    "version": 1, "toldToGo": true, "filters": "Applied", "save": "Done", "step": 1, "leftoverThreads": "a"
}"#;

/// What 0.2.0 added to each.
const ADDED_IN_0_2_0: [&str; 4] = [
    r#"{
    "version": 1, "launch": "OneDevice", "usesUserSite": true, "ephemeralMounts": ["/a"],
    "defaultVariables": {"B": "c"}, "service": "d", "code": {"parts": ["/e"], "directory": "/f"},
    "shutdown": {"betweenSteps": true},
    "inPlace": {
        "attempt": 1, "waitSeconds": 2, "standbySeconds": 3, "trialSeconds": 4, "scratch": ["/g"],
        "sharedMemory": "/h", "ownsSharedMemory": true
    }
}"#,
    r#"{
    "version": 1, "start": true, "addresses": {"worker": "192.0.2.1,,2001:db8::1"}, "attempt": 1,
    "halt": {"time": 2, "afterFault": true}, "dismissed": true
}"#,
    r#"{
    "version": 1, "secondsSinceStep": 1, "starting": "rendezvous", "awaitsFramework": true,
    "isUnderWay": true, "worldSize": 2, "hasOtherPeers": true, "stopped": true, "secondsSinceWork": 3,
    "attempt": 4, "failing": true, "broken": true, "loads": [{"rank": 5, "percent": 6}],
    "progress": {"notFinite": {"loss": "NaN"}}, "stall": {"kind": "Storage"},
    "ranks": [{
        "ranks": [7], "doing": "collective", "place": "a", "seconds": 8, "idleSeconds": 9,
        "longestSeconds": 10, "counts": [[11, 12]]
    }],
    "ledger": {
        "training": 13, "saving": 14, "stalled": 15, "other": 16, "recovering": 17, "repeated": 18,
        "repeatedSteps": 19, "steps": 20, "firstStep": 21, "unsavedSteps": 22, "hasSaved": true,
        "hasRestored": true, "stepSeconds": 23
    },
    "saveRisks": {"ephemeralPath": "/b", "tooSlow": {"saveSeconds": 24, "stepSeconds": 25, "timeoutSeconds": 26}},
    "pause": {"fence": 27, "at": 28, "stepping": true, "paused": true, "saving": true},
    "exit": {"code": 29, "message": "c", "time": 30, "ageMillis": 31}
}"#,
    r#"{
    "version": 1, "save": "OwnHandler", "unsaved": "TooSlow", "saveRisks": {"ephemeralPath": "/a"},
    "repeatedBatches": 1, "hungIn": "b", "progress": {"step": 2}, "ledger": {"training": 3},
    "failure": {"time": 4, "cause": "LostPeer", "rank": 5, "exitCode": 6, "exception": "c"},
    "leftEarly": 7, "outputCut": true, "attempt": 8, "halted": true, "unproven": true, "unsound": "d"
}"#,
];

/// Reads a message and writes it again. `None` if it is not understood.
type Echo = fn(&str) -> Option<String>;

const MESSAGES: [(&str, Echo); 4] = [
    (SETTINGS, |text| Some(Settings::parse(text).ok()?.encode())),
    (ORDERS, |text| Some(Orders::parse(text)).filter(|it| it.start).map(|it| it.encode())),
    (HEARTBEAT, |text| Some(Heartbeat::parse(text.as_bytes()).ok()?.encode())),
    (REPORT, |text| {
        Some(ExitReport::split(&format!("muster: {text}")).0?.encode().replace("muster: ", ""))
    }),
];

fn value(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// A later release may add fields.
fn has_all_of(later: &Value, earlier: &Value) -> bool {
    match earlier.as_object() {
        Some(fields) => fields.iter().all(|(name, field)| has_all_of(&later[name], field)),
        None => later == earlier,
    }
}

fn with(message: &str, field: &str, content: Value) -> String {
    let mut message = value(message);
    message[field] = content;
    message.to_string()
}

#[test]
fn every_field_keeps_its_name_and_an_unknown_one_is_ignored() {
    let added = ADDED_IN_0_2_0.into_iter().zip(MESSAGES.map(|(_, echo)| echo));
    for (message, echo) in MESSAGES.into_iter().chain(added) {
        let echoed = value(&echo(&with(message, "new", json!({"a": [1]}))).unwrap());
        assert!(has_all_of(&echoed, &value(message)), "{echoed} is not {message}");
    }
}

#[test]
fn a_later_version_is_not_misread() {
    for (message, echo) in MESSAGES {
        assert_eq!(echo(&with(message, "version", json!(999))), None, "{message}");
    }
    let refusal = Settings::parse(r#"{"version":999}"#).unwrap_err().to_string();
    assert!(refusal.contains("version 999 of Muster's protocol"), "{refusal}");
}

#[test]
fn an_unknown_value_costs_no_other_field() {
    let text = br#"{"phase":"new","save":"New","filters":"New","stall":{"kind":"New"}}"#;
    let Heartbeat { phase, save, filters, stall, .. } = Heartbeat::parse(text).unwrap();
    assert_eq!((phase, save, filters), (Activity::Running, Save::Impossible, Filters::Unknown));
    assert_eq!(stall.unwrap().kind, StallKind::NoStep);

    let text = r#"{"port":1,"filters":"New","shutdown":{"duty":"New"}}"#;
    let Settings { port, filters, shutdown, .. } = Settings::parse(text).unwrap();
    assert_eq!((port, filters, shutdown.duty), (1, FilterMode::Disabled, Duty::Go));
}

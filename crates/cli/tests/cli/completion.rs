//! Completion, as a shell and as kubectl ask for it.

use std::{os::unix::process::CommandExt, process::Command};

use muster_e2e::process::Run;

use crate::muster;

/// What kubectl is told when the cursor is at the end of `line`.
pub fn complete(mut plugin: Command, line: &str) -> String {
    let answer = plugin.arg0("kubectl_complete-muster").args(line.split(' ')).read().unwrap();
    answer.trim().replace('\n', " ")
}

#[test]
fn kubectl_is_offered_commands_flags_values_and_files() {
    let cases = [
        ("sta", "status stacks :4"),
        ("-n list re", "resume restart render :4"),
        ("status --w", "--watch :4"),
        ("wait --names", "--namespace :4"),
        ("list -o ", "json yaml wide name :4"),
        ("run -f ", ":0"),
        // There is no cluster to ask for jobs.
        ("status ", ":4"),
    ];
    for (line, answer) in cases {
        assert_eq!(complete(muster(), line), answer, "{line}");
    }
}

#[test]
fn the_script_completes_in_bash() {
    let script = muster().args(["completion", "bash"]).read().unwrap();
    let press_tab = r#"COMP_WORDS=(kubectl-muster wait --time); COMP_CWORD=2
        read -ra spec <<< "$(complete -p kubectl-muster)"
        "${spec[-2]}" kubectl-muster --time wait; echo "${COMPREPLY[*]}""#;
    assert_eq!(Command::new("bash").feed(&(script + press_tab)).unwrap(), "--timeout\n");
}

#[test]
fn each_shell_gets_its_own_script() {
    for (shell, mark) in [
        ("zsh", "#compdef"),
        ("fish", "complete -c"),
        ("elvish", "edit:completion"),
        ("powershell", "Register-ArgumentCompleter"),
    ] {
        assert!(muster().args(["completion", shell]).read().unwrap().contains(mark), "{shell}");
    }
}

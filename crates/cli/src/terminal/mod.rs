//! Printing, where the text comes from someone's file or pod and the reader may have gone.

mod canvas;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use console::Term;

pub use self::canvas::{Canvas, Tone};

/// What a stream can show now. A dumb terminal counts as a pipe.
pub fn canvas(stream: &Term) -> Canvas {
    if !stream.is_term() || console::is_dumb() {
        return Canvas::PIPE;
    }
    let (height, width) = stream.size();
    let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    Canvas { width: Some(width.into()), height: height.into(), has_colour }
}

/// Prints text that is escaped already. `main` takes a closed pipe for success.
pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
}

/// Prints a command's result. A closed pipe means that the reader has seen enough.
pub fn finish_with(result: &str) -> ExitCode {
    match print(result) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            error(format_args!("can't write the result: {cause}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

pub fn note(message: impl Display) {
    say("note: ", &message.to_string(), canvas(&Term::stderr()));
}

/// A note with a command in it, which stays on one line so that it can be copied.
pub fn hint(message: impl Display) {
    say("note: ", &message.to_string(), Canvas::PIPE);
}

pub fn error(message: impl Display) {
    say("error: ", &message.to_string(), canvas(&Term::stderr()));
}

fn say(label: &str, message: &str, canvas: Canvas) {
    let text = canvas.wrap(label, &escape(message)).join("\n") + "\n";
    // If stderr fails, there is nowhere left to say so.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Spells out unprintable characters, in the way that JSON and YAML both read.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Whether a terminal would obey the character, or YAML take it for a line's end or refuse it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}

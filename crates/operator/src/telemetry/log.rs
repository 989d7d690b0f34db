//! The log: one line for each entry, whatever text a job or a webhook has put in it.

use std::{fmt, io::IsTerminal};

use tracing::field::Field;
use tracing_subscriber::{
    EnvFilter,
    field::MakeExt,
    fmt::format::{Writer, debug_fn},
};

use crate::options::LogFormat;

pub fn install(format: LogFormat) {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("info"));
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr);
    match format {
        LogFormat::Text => {
            let fields = debug_fn(write_field).delimited(" ");
            log.with_ansi(std::io::stderr().is_terminal()).fmt_fields(fields).init();
        }
        LogFormat::Json => log.json().init(),
    }
    std::panic::set_hook(Box::new(|panic| {
        let backtrace = std::backtrace::Backtrace::capture();
        tracing::error!(%backtrace, "{panic}");
    }));
}

/// tracing's own way lets a line break through, and with it a forged entry.
fn write_field(line: &mut Writer, field: &Field, value: &dyn fmt::Debug) -> fmt::Result {
    if field.name() != "message" {
        write!(line, "{field}=")?;
    }
    format!("{value:?}").chars().try_for_each(|character| {
        if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') {
            write!(line, "{}", character.escape_default())
        } else {
            line.write_char(character)
        }
    })
}

//! Printing: results to stdout in the chosen format, and all else to stderr.

pub(crate) mod markdown;
pub(crate) mod prompt;
pub(crate) mod style;

use std::fmt::Display;
use std::io::{self, Write};

use anstream::adapter::strip_str;
use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use ken_detect::Warning;
use serde::Serialize;

use crate::args::Format;

/// A result. Its data is what JSON and TOON print.
pub(crate) trait View: Serialize {
    /// Lines for a terminal. Text from the repository must pass through [`style`].
    fn text(&self) -> String;

    /// A page. Text from the repository must pass through [`markdown`].
    fn markdown(&self) -> String {
        markdown::block(&strip_str(&self.text()).to_string())
    }
}

pub(crate) fn show(view: &impl View, format: Format) -> io::Result<()> {
    match format {
        Format::Text => print_styled(&view.text()),
        Format::Json => print(&(style::plain_data(serde_json::to_string_pretty(view)?) + "\n")),
        Format::Markdown => print(&view.markdown()),
        Format::Toon => print(
            &(style::plain_data(toon_format::encode_default(view).map_err(io::Error::other)?)
                + "\n"),
        ),
    }
}

/// Writes text to stdout, with its styles if they are wanted there.
pub(crate) fn print_styled(text: &str) -> io::Result<()> {
    ignoring_closed_pipe(write_styled(anstream::stdout(), text))
}

/// Writes text without styles to stdout.
pub(crate) fn print(text: &str) -> io::Result<()> {
    ignoring_closed_pipe(io::stdout().write_all(text.as_bytes()))
}

/// Where styles are unwanted they go first, since the stream would write each piece between two.
fn write_styled<S: RawStream + AsLockedWrite>(
    mut stream: AutoStream<S>,
    text: &str,
) -> io::Result<()> {
    match stream.current_choice() {
        ColorChoice::Never => stream.into_inner().write_all(strip_str(text).to_string().as_bytes()),
        _ => stream.write_all(text.as_bytes()),
    }
}

/// A reader that has seen enough is no error, and changes no exit status.
pub(crate) fn ignoring_closed_pipe(result: io::Result<()>) -> io::Result<()> {
    result.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// Writes a line to stderr. If that fails there is nowhere left to say so.
pub(crate) fn say(line: impl Display) {
    let _ = write_styled(anstream::stderr(), &format!("{line}\n"));
}

pub(crate) fn warn(warnings: &[Warning]) {
    for warning in warnings {
        say(format!("{} {}", style::caution("warning:"), style::plain(warning)));
    }
}

/// `1 task`, `2 tasks`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The verb for a file that was written, or that a dry run left alone.
pub(crate) fn wrote(dry_run: bool) -> &'static str {
    if dry_run { "would write" } else { "wrote" }
}

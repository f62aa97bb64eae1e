//! Runs the commands of a query, and hands their output to its parser.

use std::path::Path;

use anstream::adapter::strip_str;
use ken_detect::Command;
use ken_detect::query::{Answer, Gap, GapKind, Output, Query};
use rayon::prelude::*;

use crate::capture::{self, Captured, Stream};
use crate::launch::LaunchError;

/// Answers one query.
pub fn one<T>(root: &Path, query: &Query<'_, T>) -> Answer<T> {
    query.answer(|command| output(root, command))
}

/// Answers queries side by side, and calls `on_start` as each command starts.
pub fn all<T: Send>(
    root: &Path,
    queries: &[Query<'_, T>],
    on_start: impl Fn(&Command) + Sync,
) -> Vec<Answer<T>> {
    let run = |command: &Command| {
        on_start(command);
        output(root, command)
    };
    queries.par_iter().with_max_len(1).map(|query| query.answer(run)).collect()
}

fn output(root: &Path, command: &Command) -> Result<Output, Gap> {
    let Captured { status, stdout, stderr } = capture::apart(root, command).map_err(|error| {
        let is_missing = !matches!(error, LaunchError::Refused(..));
        Gap::new(if is_missing { GapKind::ToolMissing } else { GapKind::Failed }, error)
    })?;
    Ok(Output { status, stdout: whole(&stdout)?, stderr: whole(&stderr)? })
}

fn whole(stream: &Stream) -> Result<String, Gap> {
    if stream.omitted() > 0 {
        return Err(Gap::new(GapKind::Failed, "the tool's output is too long to read"));
    }
    let text = stream.text();
    // Stripping styles would take the zero bytes between git's names along.
    let parts: Vec<String> = text.split('\0').map(|part| strip_str(part).to_string()).collect();
    Ok(parts.join("\0"))
}
